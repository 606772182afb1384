#define DOCTEST_CONFIG_IMPLEMENT
#include "tests/harness/Suite.h"

#include "arm_compute/runtime/CL/CLScheduler.h"

#include <CLI/CLI.hpp>

namespace
{
using namespace clfold;
using namespace clfold::validation;

int run_suite(int argc, char **argv)
{
    Settings &chosen = settings();
    CLI::App app("Checks clfold on this device. Other options go to doctest: see --dt-help.");
    app.allow_extras();
    app.add_flag("--full", chosen.full, "Every operation and type on every layout, not only each pair");
    app.add_option("--seed", chosen.seed, "Of the data and the random layers");
    const CLI::Range from_one(1, 4096);
    app.add_option("--shards", chosen.shards, "The number of processes that share the cases")->check(from_one);
    app.add_option("--shard", chosen.shard, "Which of them this is, from 1")->check(from_one);
    app.add_option("--only", chosen.only, "Run the cases whose names match this shell pattern");
    std::string junit;
    app.add_option("--junit", junit, "Write a JUnit report to this file, in place of the one on the console");
    app.add_flag("--verbose", chosen.verbose, "Print each case's name");
    CLI11_PARSE(app, argc, argv);
    if (chosen.shard > chosen.shards)
        throw std::runtime_error("--shard is " + std::to_string(chosen.shard) + ", but --shards is " +
                                 std::to_string(chosen.shards));

    CLScheduler::get().default_init();
    const cl::Device &device = CLKernelLibrary::get().get_device();
    std::cerr << "device: " << device.getInfo<CL_DEVICE_NAME>() << "\ndriver: " << device.getInfo<CL_DEVICE_VERSION>()
              << ", " << device.getInfo<CL_DRIVER_VERSION>() << "\nplans for: " << profile().name << '\n';
    doctest::Context context(argc, argv);
    if (!junit.empty())
    {
        context.setOption("reporters", "junit");
        context.setOption("out", junit.c_str());
    }
    const int status = context.run();
    print_summary();
    if (missed_named_case())
        throw std::runtime_error("there is no case '" + chosen.only + "'");
    return status;
}
} // namespace

int main(int argc, char **argv)
{
    try
    {
        return run_suite(argc, argv);
    }
    catch (const std::exception &error)
    {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
