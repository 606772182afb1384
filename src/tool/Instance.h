#pragma once

#include "arm_compute/runtime/CL/CLStagedFunction.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "src/tool/Translate.h"

namespace clfold::tool
{
/** A layer on the scheduler's device: configured, but its tensors are not yet allocated. */
class Instance : public CLStagedFunction
{
public:
    explicit Instance(const Layer &layer);
    Instance(const Instance &) = delete;
    Instance &operator=(const Instance &) = delete;

    const Call &call() const { return _call; }
    CLTensor &tensor(size_t operand) { return _tensors[operand]; }
    void allocate();
    /** Packs the tensors for the same layer at other lengths. */
    void set_lengths(const Layer &layer);

private:
    Call _call;
    std::array<CLTensor, detail::OPERANDS> _tensors;
};

inline std::string device_description()
{
    return CLKernelLibrary::get().get_compile_context().description();
}
} // namespace clfold::tool
