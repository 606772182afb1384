#include "src/core/Files.h"
#include "src/runtime/CL/Timing.h"
#include "src/tool/AclCall.h"
#include "src/tool/Commands.h"
#include "src/tool/EachLayer.h"
#include "src/tool/Limits.h"
#include "src/tool/Ranges.h"
#include "src/tool/RoutineCall.h"
#include "src/tool/Verify.h"

#include <nlohmann/json.hpp>

#include <future>
#include <iomanip>

namespace clfold::tool
{
namespace
{
/** A layer at one of its lengths. */
struct Trial
{
    /** The one that is configured. */
    const Layer *ranged;
    std::future<Sample> sample;
};

struct Figure
{
    std::string name;
    double share_of_limit;
    double times_floor;
};

/** What any implementation must move: each input and output byte once. */
uint64_t bytes_of(Instance &instance)
{
    uint64_t bytes = 0;
    for (size_t operand = 0; operand < detail::OPERANDS; ++operand)
        bytes += instance.tensor(operand).info()->tensor_shape().total_size() *
                 instance.tensor(operand).info()->element_size();
    return bytes;
}

/** Builds the programs and works out the references on all the host's cores, before anything is timed. */
std::vector<Trial> prepare_all(const std::vector<Layer> &layers, std::vector<Layer> &at_lengths)
{
    std::vector<std::packaged_task<Sample()>> tasks;
    std::vector<Trial> trials;
    for (const Layer &layer : layers)
        for (const Layer &one : at_some_lengths(layer))
        {
            const auto prepare = [&layer, one] {
                Instance instance(layer);
                instance.set_lengths(one);
                return expected_sample(instance);
            };
            at_lengths.push_back(one);
            trials.push_back({&layer, tasks.emplace_back(prepare).get_future()});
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
    return trials;
}

void print_summary(const std::vector<Figure> &figures, double Figure::*member, bool more_is_better, const char *unit)
{
    double logarithms = 0;
    const Figure *worst = figures.data();
    for (const Figure &figure : figures)
    {
        logarithms += std::log(figure.*member);
        worst = (figure.*member < worst->*member) == more_is_better ? &figure : worst;
    }
    std::printf("geometric mean %.3f %s; worst %.3f (%s)\n", std::exp(logarithms / static_cast<double>(figures.size())),
                unit, worst->*member, worst->name.c_str());
}
} // namespace

void bench(const std::vector<Layer> &layers, const std::string &json_path, Interface interface)
{
    CLScheduler::get().default_init();
    std::printf("device: %s\n", device_description().c_str());
    std::fflush(stdout);
    std::vector<Layer> at_lengths;
    std::vector<Trial> trials = prepare_all(layers, at_lengths);
    const double limit = detail::call_driver(measure_memory_limit, "measure the memory limit");
    const cl::CommandQueue &queue = CLScheduler::get().queue();
    const std::function<void()> empty = empty_launch();
    const double launch =
        detail::call_driver([&] { return detail::microseconds_per_call(queue, empty); }, "time an empty kernel");
    std::printf("limit: %.1f GB/s; an empty launch: %.1f us\n\n%9s %-26s %10s %8s %8s %8s  plan\n", limit, launch, "",
                "layer", "us", "GB/s", "of limit", "x floor");

    nlohmann::ordered_json report{{"device", device_description()},
                                  {"limit_gb_s", limit},
                                  {"launch_us", launch},
                                  {"layers", nlohmann::json::array()}};
    std::vector<Figure> figures;
    std::optional<Instance> instance;
    const Layer *configured = nullptr;
    const auto measure = [&](const Layer &layer) {
        Trial &trial = trials[static_cast<size_t>(&layer - at_lengths.data())];
        if (std::exchange(configured, trial.ranged) != trial.ranged || !instance)
            instance.emplace(*trial.ranged).allocate();
        instance->set_lengths(layer);
        const std::function<void()> run = interface == Interface::Routines     ? routine_call(*instance)
                                          : interface == Interface::AclClasses ? acl_call(*instance)
                                                                               : [&] { instance->run(); };
        if (!run)
            return std::string("skipped: this interface has no such call");
        instance->run(); // so that its plan is for these lengths
        const double max_error = fill_and_verify(*instance, trial.sample.get(), run);
        const uint64_t bytes = bytes_of(*instance);
        const double moving = static_cast<double>(bytes) / limit / 1000;
        std::vector<std::function<void()>> timed{run};
        if (moving < 2 * launch)
            timed.push_back(empty);
        const std::vector<double> times = detail::microseconds_in_turns(queue, timed);
        const double microseconds = times.front();
        const double floor = std::max(moving, timed.size() > 1 ? times.back() : 0);
        const double gb_per_second = static_cast<double>(bytes) / microseconds / 1000;
        if (bytes > 0)
            figures.push_back({layer.name, gb_per_second / limit, microseconds / floor});
        report["layers"].push_back({{"name", layer.name},
                                    {"us", microseconds},
                                    {"floor_us", floor},
                                    {"bytes", bytes},
                                    {"launches", instance->plan().stages.size()},
                                    {"max_error", max_error},
                                    {"plan", detail::text(instance->plan())}});
        return detail::text(std::fixed, std::setprecision(1), std::setw(10), microseconds, std::setw(9), gb_per_second,
                            std::setprecision(2), std::setw(9), gb_per_second / limit, std::setw(9),
                            microseconds / floor, "  ", instance->plan());
    };
    report_each(at_lengths, "failed", measure);
    if (!figures.empty())
    {
        std::puts("");
        print_summary(figures, &Figure::times_floor, false, "times the floor");
        print_summary(figures, &Figure::share_of_limit, true, "of the limit");
    }
    if (!json_path.empty())
        detail::write_file(json_path, {report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace), "\n"});
}
} // namespace clfold::tool
