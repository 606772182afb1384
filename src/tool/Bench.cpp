#include "src/core/Files.h"
#include "src/runtime/CL/Timing.h"
#include "src/tool/Commands.h"
#include "src/tool/EachLayer.h"
#include "src/tool/Limits.h"
#include "src/tool/Verify.h"

#include <nlohmann/json.hpp>

#include <future>
#include <iomanip>

namespace clfold::tool
{
namespace
{
/** What any implementation must move: each input and output byte once. */
uint64_t bytes_of(Instance &instance)
{
    uint64_t bytes = 0;
    for (size_t operand = 0; operand < detail::OPERANDS; ++operand)
        bytes += instance.tensor(operand).info()->total_size();
    return bytes;
}

/** Builds the programs and works out the references on all the host's cores, before anything is timed. */
std::vector<std::future<Sample>> prepare_all(const std::vector<Layer> &layers)
{
    std::vector<std::packaged_task<Sample()>> tasks;
    std::vector<std::future<Sample>> samples;
    for (const Layer &layer : layers)
    {
        const auto prepare = [&layer] {
            Instance instance(layer);
            return expected_sample(instance);
        };
        samples.push_back(tasks.emplace_back(prepare).get_future());
    }
    std::atomic<size_t> next{0};
    const auto work = [&] {
        for (size_t n = next++; n < tasks.size(); n = next++)
        {
            tasks[n]();
            std::fputc('.', stderr);
        }
    };
    std::fputs("building, and computing references", stderr);
    std::vector<std::thread> workers(std::max(1U, std::thread::hardware_concurrency()));
    std::generate(workers.begin(), workers.end(), [&] { return std::thread(work); });
    std::for_each(workers.begin(), workers.end(), std::mem_fn(&std::thread::join));
    std::fputc('\n', stderr);
    return samples;
}

void print_summary(const std::vector<std::pair<double, std::string>> &fractions)
{
    double logarithms = 0;
    for (const auto &fraction : fractions)
        logarithms += std::log(fraction.first);
    const auto &[worst, worst_name] = *std::min_element(fractions.begin(), fractions.end());
    std::printf("\ngeometric mean %.3f of the limit; worst %.3f (%s)\n",
                std::exp(logarithms / static_cast<double>(fractions.size())), worst, worst_name.c_str());
}
} // namespace

void bench(const std::vector<Layer> &layers, const std::string &json_path)
{
    CLScheduler::get().default_init();
    std::printf("device: %s\n", device_description().c_str());
    std::fflush(stdout);
    std::vector<std::future<Sample>> samples = prepare_all(layers);
    const double limit = detail::call_driver(measure_memory_limit, "measure the memory limit");
    const double launch = detail::call_driver(measure_launch, "time an empty kernel");
    std::printf("limit: %.1f GB/s; an empty launch: %.1f us\n\n%9s %-26s %10s %8s %8s  plan\n", limit, launch, "",
                "layer", "us", "GB/s", "of limit");

    nlohmann::ordered_json report{{"device", device_description()},
                                  {"limit_gb_s", limit},
                                  {"launch_us", launch},
                                  {"layers", nlohmann::json::array()}};
    std::vector<std::pair<double, std::string>> fractions;
    const auto measure = [&](const Layer &layer) {
        Instance instance(layer);
        const double max_error = fill_and_verify(instance, samples[static_cast<size_t>(&layer - layers.data())].get());
        const double microseconds = detail::microseconds_per_call(CLScheduler::get().queue(), [&] { instance.run(); });
        const uint64_t bytes = bytes_of(instance);
        const double gb_per_second = static_cast<double>(bytes) / microseconds / 1000;
        if (bytes > 0)
            fractions.emplace_back(gb_per_second / limit, layer.name);
        report["layers"].push_back({{"name", layer.name},
                                    {"us", microseconds},
                                    {"bytes", bytes},
                                    {"launches", instance.plan().stages.size()},
                                    {"max_error", max_error}});
        return detail::text(std::fixed, std::setprecision(1), std::setw(10), microseconds, std::setw(9), gb_per_second,
                            std::setprecision(2), std::setw(9), gb_per_second / limit, "  ", instance.plan());
    };
    report_each(layers, "failed", measure);
    if (!fractions.empty())
        print_summary(fractions);
    if (!json_path.empty())
        detail::write_file(json_path, {report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace), "\n"});
}
} // namespace clfold::tool
