#include "src/tool/Instance.h"

#include "src/opencl/Task.h"

namespace clfold::tool
{
using namespace detail;

Instance::Instance(const Layer &layer) : _call(translate(layer))
{
    const Speaking speaking(_call.dialect);
    Tensors tensors = reduction_tensors(&_tensors[INPUT], &_tensors[OUTPUT]);
    Infos infos{};
    for (size_t operand = 0; operand < OPERANDS; ++operand)
    {
        if (!_call.tensors[operand])
            continue;
        _tensors[operand].allocator()->init(*_call.tensors[operand]);
        tensors[operand] = &_tensors[operand];
        infos[operand] = _tensors[operand].info();
    }
    configure_stages(
        {CLKernelLibrary::get().get_compile_context(), tensors, [this, infos] { return describe(_call, infos); }});
}

void Instance::allocate()
{
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        if (_call.tensors[operand])
            _tensors[operand].allocator()->allocate();
}

void Instance::set_lengths(const Layer &layer)
{
    if (layer.largest.empty())
        return;
    _call = translate(layer);
    const Speaking speaking(_call.dialect);
    const Job job = describe(_call);
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        if (const TensorInfo &packed = job.tensors[operand]; _call.tensors[operand])
            _tensors[operand].info()->set_lengths(packed.tensor_shape(), packed.strides_in_bytes());
}
} // namespace clfold::tool
