#include "arm_compute/runtime/CL/CLTuner.h"

#include "arm_compute/runtime/CL/CLScheduler.h"
#include "src/core/Files.h"
#include "src/core/Json.h"
#include "src/describe/TensorChecks.h"
#include "src/runtime/CL/PlanSearch.h"

namespace clfold
{
using namespace detail;

namespace
{
constexpr int format_version = 1;

void check_same_device(const std::string &tuned, const std::string &wanted)
{
    require(tuned.empty() || wanted.empty() || tuned == wanted, "the tuning is for '", tuned, "', not for '", wanted,
            "'");
}

struct TuningFile
{
    std::string device;
    std::map<std::string, Choices> layers;
};

Choices parse_choices(const Json &object)
{
    require(object.is_object(), excerpt(object), " is not an object");
    Choices choices;
    for (const auto &choice : object.items())
        choices[choice.key()] = count_in(object, choice.key(), 0, UINT64_MAX);
    tuning_for(DeviceKind::CPU, choices);
    return choices;
}

TuningFile parse_tuning(std::istream &stream)
{
    const Json file = parse_json(stream);
    check_version(file, format_version);
    TuningFile tuning{member_as<std::string>(file, "device"), {}};
    const Json &layers = member(file, "layers");
    require(layers.is_object(), "layers: ", excerpt(layers), " is not an object");
    require(!tuning.device.empty() || layers.empty(), "it names no device");
    for (const auto &layer : layers.items())
        tuning.layers[layer.key()] = in_context([&] { return parse_choices(layer.value()); }, layer.key());
    return tuning;
}

/** What plans depend on, in terms that outlast a release: the operation, the types, and the folded axes. */
std::string layer_key(const Job &job)
{
    const Problem problem = fold(job);
    const auto axis_text = [](const Axis &axis) { return text(axis.length, "*", axis.stride[INPUT]); };
    std::string types;
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        if (uses(job, operand))
            types += text(" ", usual_name(job, operand) + std::strlen("the "), "=", job.tensors[operand].data_type());
    if (selects(job))
        types += text(" k=", job.largest_k);
    if (pools(job))
        types += " windows";
    if (job.variant.causal)
        types += " causal";
    if (lengths_change(job))
        types += " changing";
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
        TuningFile file = parse_tuning(stream);
        check_same_device(file.device, _device);
        if (CLScheduler::get().is_initialised())
            check_same_device(file.device, CLKernelLibrary::get().get_compile_context().description());
        file.layers.merge(_layers);
        _layers = std::move(file.layers);
        _device = file.device.empty() ? _device : file.device;
    };
    in_context(read, "cannot read the tuning file ", path);
}

bool CLTuner::save_to_file(const std::string &path) const
{
    std::unique_lock lock(_mutex);
    TuningFile all{_device, _layers};
    lock.unlock();

    // Another process may have added layers since this one read the file.
    const FolderLock others_wait(path);
    const auto keep_others = [&] {
        std::ifstream stream = open_file(path);
        TuningFile file = parse_tuning(stream);
        check_same_device(file.device, all.device);
        all.layers.merge(file.layers);
        all.device = all.device.empty() ? file.device : all.device;
    };
    if (std::error_code missing; std::filesystem::is_regular_file(path, missing))
        status_of(keep_others);
    write_file(path, {Json{{"version", format_version}, {"device", all.device}, {"layers", all.layers}}.dump(2), "\n"});
    return true;
}

void CLTuner::choose(Request &request)
{
    const Job job = request.describe();
    if (is_empty(job) || is_empty(job.tensors[OUTPUT]))
        return;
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
