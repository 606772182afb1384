#include "src/opencl/Stage.h"

#include "arm_compute/core/CL/CLDevices.h"
#include "src/opencl/Driver.h"
#include "src/plan/Program.h"

namespace clfold::detail
{
namespace
{
cl::Kernel build_kernel(const CLCompileContext &context, const Job &job, const Launch &launch)
{
    const cl::Device &device = context.get_device();
    const cl_uint generation = nvidia_generation(device);
    const Compiler compiler{generation >= 8, generation >= 7,
                            ask<std::string>(device, CL_DEVICE_VERSION) >= "OpenCL 3"};
    const Program program = program_of(job, launch, compiler);
    return context.create_kernel(program.kernel, program.source, program.options);
}
} // namespace

Stage::Stage(const CLCompileContext &context, const Job &job, const Launch &launch)
    : _kernel(build_kernel(context, job, launch)), _switches(launch.switches), _operands(touched_operands(launch))
{}

void Stage::aim(const Job &job, const Launch &launch)
{
    _arguments = pack_arguments(job, launch);
    _local_bytes = as_size(launch.local_bytes);
    const bool parts_first = _switches.PARTS_FIRST;
    _local = {as_size(launch.group_size), 1};
    _global = {as_size((parts_first ? launch.parts : launch.groups) * launch.group_size),
               as_size(parts_first ? launch.groups : launch.parts)};
}

void Stage::bind(const Job &job, const Tensors &tensors, const Workspace &workspace)
{
    const auto set = [&] {
        cl_uint index = 1;
        if (_switches.HAS_SCRATCH)
            CL_CALL(clSetKernelArg, _kernel(), index++, _local_bytes, nullptr);
        uint64_t *offset = _arguments.begin();
        for (const size_t operand : _operands)
        {
            const ICLTensor &tensor =
                *tensors[uses(job, operand) ? operand : size_t{OUTPUT}]; // else it is only strides
            set_argument(_kernel, index++, tensor.cl_buffer()());
            *offset++ =
                tensor.info()->offset_first_element_in_bytes() + job.skipped[operand] * element_bytes(job, operand);
        }
        if (_switches.HAS_WORKSPACE)
        {
            set_argument(_kernel, index++, workspace.buffer);
            *offset = workspace.offset;
        }
        if (_switches.MERGES_LAST)
            set_argument(_kernel, index, workspace.counters);
        CL_CALL(clSetKernelArg, _kernel(), 0U, _arguments.size() * sizeof(uint64_t), _arguments.begin());
    };
    call_driver(set, "set the arguments of ", _switches.TRAVERSAL);
}

void Stage::enqueue(const cl::CommandQueue &queue, size_t repeat, const cl::Event *after, cl::Event *done) const
{
    const std::array<size_t, 2> offset{0, repeat};
    cl_event event = nullptr;
    const auto launch = [&] {
        CL_CALL(clEnqueueNDRangeKernel, queue(), _kernel(), 2, repeat == 0 ? nullptr : offset.data(), _global.data(),
                _local.data(), after == nullptr ? 0 : 1, after == nullptr ? nullptr : &(*after)(),
                done == nullptr ? nullptr : &event);
    };
    call_driver(launch, "enqueue ", _switches.TRAVERSAL);
    if (done != nullptr)
        *done = cl::Event(event);
}
} // namespace clfold::detail
