#include "arm_compute/runtime/CL/CLTuner.h"

#include "arm_compute/runtime/CL/CLScheduler.h"
#include "src/core/Files.h"
#include "src/runtime/CL/PlanSearch.h"

#include <nlohmann/json.hpp>

namespace clfold
{
using namespace detail;

namespace
{
using Json = nlohmann::json;
constexpr int format_version = 1;

void check_same_device(const std::string &tuned, const std::string &wanted)
{
    require(tuned.empty() || wanted.empty() || tuned == wanted, "the tuning is for '", tuned, "', not for '", wanted,
            "'");
}

/** What plans depend on, in terms that outlast a release: the operation, the types, and the folded axes. */
std::string layer_key(const Job &job)
{
    const Problem problem = fold(job);
    const auto axis_text = [](const Axis &axis) { return text(axis.length, "*", axis.stride[INPUT]); };
    std::string types;
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        if (uses(job, operand))
            types += text(" ", operand_name(job, operand), "=", job.tensors[operand].data_type());
    return text(job.operation->name, types, " kept(", listed(problem.kept, axis_text), ") reduced(",
                listed(problem.reduced, axis_text), ")");
}
} // namespace

CLTuner::~CLTuner()
{
    if (CLScheduler::get().tuner() == this)
        CLScheduler::get().set_tuner(nullptr);
}

void CLTuner::set_tuner_mode(CLTunerMode mode)
{
    _budget = std::chrono::seconds(mode == CLTunerMode::RAPID ? 2 : mode == CLTunerMode::NORMAL ? 10 : 60);
}

void CLTuner::load_from_file(const std::string &path)
{
    std::ifstream stream = open_file(path);
    const std::lock_guard lock(_mutex);
    const auto read = [&] {
        const Json file = Json::parse(stream);
        require(file.at("version") == format_version, "its version is ", file.at("version").dump(),
                ", and this release reads version ", format_version);
        const std::string device = file.at("device");
        require(!device.empty() || file.at("layers").empty(), "it names no device");
        check_same_device(device, _device);
        if (CLScheduler::get().is_initialised())
            check_same_device(device, CLKernelLibrary::get().get_compile_context().description());
        decltype(_layers) layers = file.at("layers");
        for (const auto &layer : layers)
            tuning_for(DeviceKind::CPU, layer.second);
        layers.merge(_layers);
        _layers = std::move(layers);
        _device = device.empty() ? _device : device;
    };
    const Status status = status_of(read);
    require(static_cast<bool>(status), "cannot read the tuning file ", path, ": ", status.error_description());
}

bool CLTuner::save_to_file(const std::string &path) const
{
    const std::lock_guard lock(_mutex);
    write_file(path, {Json{{"version", format_version}, {"device", _device}, {"layers", _layers}}.dump(2), "\n"});
    return true;
}

void CLTuner::choose(Request &request)
{
    const Job job = request.describe();
    const std::string key = layer_key(job);
    const std::lock_guard lock(_mutex); // two searches would spoil each other's times
    check_same_device(_device, request.context.description());
    if (_layers.count(key) == 0 && _tune_new_kernels)
    {
        Choices found = search_plans(request.context, job, _budget);
        _layers[key] = std::move(found);
        _device = request.context.description();
    }
    if (const auto layer = _layers.find(key); layer != _layers.end())
        request.choices = layer->second;
}
} // namespace clfold
