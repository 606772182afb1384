#include "src/tool/Limits.h"

#include "src/runtime/CL/Timing.h"
#include "src/tool/Pattern.h"

namespace clfold::tool
{
namespace
{
std::function<void()> launch_of(const cl::Kernel &kernel, size_t items, size_t group)
{
    return [=, &queue = CLScheduler::get().queue()] {
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, items, group);
        queue.flush();
    };
}
} // namespace

double measure_memory_limit()
{
    const cl::Device &device = CLKernelLibrary::get().get_device();
    const cl_ulong room =
        std::min(device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(), device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>() / 4);
    size_t bytes = size_t{1} << 30U;
    while (bytes > room)
        bytes /= 2;
    std::array<CLTensor, 2> buffers;
    for (CLTensor &tensor : buffers)
    {
        tensor.allocator()->init(TensorInfo(TensorShape(bytes / sizeof(float)), 1, DataType::F32));
        tensor.allocator()->allocate();
    }
    Pattern(DataType::F32, Pattern::Range::Signed, 0).fill(buffers[0]);
    const cl::Buffer &source = buffers[0].cl_buffer();
    const cl::Buffer &target = buffers[1].cl_buffer();

    cl::Kernel stream = bench_kernel("stream");
    stream.setArg(0, source);
    stream.setArg(1, target);
    size_t group = 256;
    while (group > stream.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device))
        group /= 2;
    constexpr size_t bytes_per_item = 64;
    const cl::CommandQueue &queue = CLScheduler::get().queue();
    const double read = detail::microseconds_per_call(queue, launch_of(stream, bytes / bytes_per_item, group));
    const double copy =
        detail::microseconds_per_call(queue, [&] { queue.enqueueCopyBuffer(source, target, 0, 0, bytes); });
    return static_cast<double>(bytes) / std::min(read, copy / 2) / 1000;
}

std::function<void()> empty_launch()
{
    return launch_of(bench_kernel("empty"), 1, 1);
}
} // namespace clfold::tool
