#include "src/tool/Instance.h"

#include "src/opencl/Task.h"

namespace clfold::tool
{
using namespace detail;

Instance::Instance(const Layer &layer) : _call(translate(layer))
{
    const Speaking speaking(_call.dialect);
    Tensors tensors = reduction_tensors(&_tensors[INPUT], &_tensors[OUTPUT]);
    for (size_t operand = 0; operand < OPERANDS; ++operand)
    {
        if (!_call.tensors[operand])
            continue;
        _tensors[operand].allocator()->init(*_call.tensors[operand]);
        tensors[operand] = &_tensors[operand];
    }
    configure_stages({CLKernelLibrary::get().get_compile_context(), tensors, [this] { return describe(_call); }});
}

void Instance::allocate()
{
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        if (_call.tensors[operand])
            _tensors[operand].allocator()->allocate();
}
} // namespace clfold::tool
