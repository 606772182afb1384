#include "arm_compute/runtime/CL/CLTuner.h"
#include "src/runtime/CL/Timing.h"
#include "src/tool/Commands.h"
#include "src/tool/EachLayer.h"
#include "src/tool/Verify.h"

#include <filesystem>
#include <iomanip>

namespace clfold::tool
{
void tune(const std::vector<Layer> &layers, const std::string &tuning_path, double seconds_per_layer)
{
    CLScheduler &scheduler = CLScheduler::get();
    scheduler.default_init();
    std::printf("device: %s\n", device_description().c_str());
    CLTuner tuner;
    tuner.set_time_budget(std::chrono::duration<double>(seconds_per_layer));
    if (std::filesystem::exists(tuning_path))
        tuner.load_from_file(tuning_path);
    tuner.save_to_file(tuning_path); // so that a bad path fails before the search does

    const auto measure = [&](const Layer &layer, CLTuner *with) {
        scheduler.set_tuner(with);
        Instance instance(layer);
        instance.allocate();
        fill_and_verify(instance, expected_sample(instance), [&] { instance.run(); });
        return std::pair{detail::microseconds_per_call(scheduler.queue(), [&] { instance.run(); }),
                         detail::text(instance.plan())};
    };
    const auto tune_layer = [&](const Layer &layer) {
        const auto [usual_time, usual_plan] = measure(layer, nullptr);
        const auto [time, plan] = measure(layer, &tuner);
        tuner.save_to_file(tuning_path);
        const std::string outcome = plan == usual_plan
                                        ? " us, the default: "
                                        : detail::text(std::fixed, std::setprecision(1), " us to ", time, " us: ");
        return detail::text(std::fixed, std::setprecision(1), usual_time, outcome, plan);
    };
    report_each(layers, "failed", tune_layer);
}
} // namespace clfold::tool
