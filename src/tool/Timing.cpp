#include "src/tool/Timing.h"

#include "src/tool/Pattern.h"

#include <chrono>

namespace clfold::tool
{
namespace
{
double time_batch(const std::function<void()> &enqueue, size_t calls)
{
    const auto start = std::chrono::steady_clock::now();
    for (size_t call = 0; call < calls; ++call)
        enqueue();
    CLScheduler::get().sync();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() /
           static_cast<double>(calls);
}

double time_kernel(const cl::Kernel &kernel, size_t items, size_t group)
{
    const cl::CommandQueue &queue = CLScheduler::get().queue();
    const auto enqueue = [&] {
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, items, group);
        queue.flush();
    };
    return microseconds_per_call(enqueue);
}
} // namespace

double microseconds_per_call(const std::function<void()> &enqueue)
{
    constexpr double batch_microseconds = 10000;
    time_batch(enqueue, 1); // drivers finish compiling and allocating at the first launch
    size_t calls = 1;
    while (time_batch(enqueue, calls) * static_cast<double>(calls) < batch_microseconds * 0.7)
        calls *= 2;
    std::array<double, 7> batches{};
    std::generate(batches.begin(), batches.end(), [&] { return time_batch(enqueue, calls); });
    std::sort(batches.begin(), batches.end());
    return batches[batches.size() / 2];
}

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
    const double read = time_kernel(stream, bytes / bytes_per_item, group);
    const double copy =
        microseconds_per_call([&] { CLScheduler::get().queue().enqueueCopyBuffer(source, target, 0, 0, bytes); });
    return static_cast<double>(bytes) / std::min(read, copy / 2) / 1000;
}

double measure_launch()
{
    return time_kernel(bench_kernel("empty"), 1, 1);
}
} // namespace clfold::tool
