#include "src/tool/Instance.h"

#include "arm_compute/runtime/CL/functions/CLReduce.h"

namespace clfold::tool
{
Instance::Instance(const Layer &layer) : call(translate(layer))
{
    input.allocator()->init(call.input);
    output.allocator()->init(call.output);
    auto reduce = std::make_unique<CLReduce>();
    reduce->configure(&input, &output, call.info);
    function = std::move(reduce);
    input.allocator()->allocate();
    output.allocator()->allocate();
}

std::string device_description()
{
    const std::string device = query_device_profile(CLKernelLibrary::get().get_device()).name;
    const std::string &profile = CLKernelLibrary::get().profile().name;
    return profile == device ? device : device + ", with the plans of " + profile;
}
} // namespace clfold::tool
