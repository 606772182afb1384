#pragma once

#include "src/opencl/Task.h"
#include "src/plan/Arguments.h"

namespace clfold::detail
{
/** One program's kernel, with the arguments of a launch. They stay set from one run to the next. */
class Stage
{
public:
    Stage(const CLCompileContext &context, const Job &job, const Launch &launch);

    const cl::Kernel &kernel() const { return _kernel; }

    /** Takes a launch of its program. Its buffers must then be bound. */
    void aim(const Job &job, const Launch &launch);
    void bind(const Job &job, const Tensors &tensors, const Workspace &workspace);
    /** It waits for @p after unless that is null. */
    void enqueue(const cl::CommandQueue &queue, size_t repeat, const cl::Event *after, cl::Event *done) const;

private:
    cl::Kernel _kernel;
    Switches _switches;
    SmallVector<size_t, OPERANDS> _operands;
    ArgumentWords _arguments;
    size_t _local_bytes = 0;
    std::array<size_t, 2> _global{};
    std::array<size_t, 2> _local{};
};
} // namespace clfold::detail
