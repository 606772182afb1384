#include "src/core/CL/CLError.h"
#include "src/tool/Commands.h"
#include "src/tool/Files.h"
#include "src/tool/Timing.h"
#include "src/tool/Verify.h"

#include <nlohmann/json.hpp>

#include <cstdio>

namespace clfold::tool
{
namespace
{
struct Measurement
{
    double microseconds = 0;
    /** What any implementation must move: each input and output byte once. */
    uint64_t bytes = 0;
    double max_error = 0;
    ExecutionPlan plan;

    double gb_per_second() const { return static_cast<double>(bytes) / microseconds / 1000; }
};

Measurement measure(const Layer &layer)
{
    Instance instance(layer);
    const reference::Verdict verdict = fill_and_verify(instance);
    detail::require(verdict.wrong == 0, verdict.wrong, " of ", verdict.checked,
                    " checked outputs are wrong, the first ", verdict.first_mismatch);
    return {microseconds_per_call([&] { instance.function->run(); }),
            instance.input.info()->total_size() + instance.output.info()->total_size(), verdict.max_error,
            instance.function->plan()};
}
} // namespace

void bench(const std::vector<Layer> &layers, const std::string &json_path)
{
    CLScheduler::get().default_init();
    std::printf("device: %s\n", device_description().c_str());
    std::fflush(stdout);
    const double limit = detail::call_driver(measure_memory_limit, "measure the memory limit");
    const double launch = detail::call_driver(measure_launch, "time an empty kernel");
    std::printf("limit: %.1f GB/s; an empty launch: %.1f us\n\n%9s %-26s %10s %8s %8s  plan\n", limit, launch, "",
                "layer", "us", "GB/s", "of limit");

    nlohmann::ordered_json report{{"device", device_description()},
                                  {"limit_gb_s", limit},
                                  {"launch_us", launch},
                                  {"layers", nlohmann::json::array()}};
    std::vector<std::string> failed;
    std::vector<std::pair<double, std::string>> fractions;
    for (const Layer &layer : layers)
    {
        std::printf("%4zu/%-4zu %-26s ", failed.size() + fractions.size() + 1, layers.size(), layer.name.c_str());
        std::fflush(stdout);
        Measurement result;
        const Status status =
            detail::status_of([&] { result = detail::call_driver([&] { return measure(layer); }, "run it"); });
        if (!status)
        {
            std::printf("FAILED: %s\n", status.error_description().c_str());
            failed.push_back(layer.name);
            continue;
        }
        fractions.emplace_back(result.gb_per_second() / limit, layer.name);
        std::printf("%10.1f %8.1f %8.2f  %s\n", result.microseconds, result.gb_per_second(), fractions.back().first,
                    detail::text(result.plan).c_str());
        report["layers"].push_back({{"name", layer.name},
                                    {"us", result.microseconds},
                                    {"bytes", result.bytes},
                                    {"launches", result.plan.stages.size()},
                                    {"max_error", result.max_error}});
    }
    detail::require(failed.empty(), failed.size(), " of ", layers.size(), " layers failed: ", detail::listed(failed));

    double logarithms = 0;
    for (const auto &fraction : fractions)
        logarithms += std::log(fraction.first);
    const auto &[worst, worst_name] = *std::min_element(fractions.begin(), fractions.end());
    std::printf("\ngeometric mean %.3f of the limit; worst %.3f (%s)\n",
                std::exp(logarithms / static_cast<double>(fractions.size())), worst, worst_name.c_str());
    if (!json_path.empty())
        write_file(json_path, {report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace), "\n"});
}
} // namespace clfold::tool
