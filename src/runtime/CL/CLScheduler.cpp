#include "arm_compute/runtime/CL/CLScheduler.h"

#include "src/opencl/Driver.h"

namespace clfold
{
using detail::call_driver;
using detail::require;

namespace
{
void check_in_order(const cl::CommandQueue &queue)
{
    const auto properties = call_driver(
        [&] { return detail::ask<cl_command_queue_properties>(queue, CL_QUEUE_PROPERTIES); }, "use the queue");
    require((properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0,
            "the scheduler needs an in-order queue: functions rely on the order of their launches");
}
} // namespace

CLScheduler &CLScheduler::get()
{
    // Never destroyed, like the kernel library.
    static auto *const scheduler = new CLScheduler();
    return *scheduler;
}

void CLScheduler::default_init(ICLTuner *tuner)
{
    if (is_initialised())
        return set_tuner(tuner != nullptr ? tuner : _tuner);
    const cl::Device device = default_opencl_device();
    default_init_with_context(device, call_driver([&] { return detail::make_context(device); }, "create a context"),
                              tuner);
}

void CLScheduler::default_init_with_context(const cl::Device &device, const cl::Context &context, ICLTuner *tuner)
{
    if (is_initialised())
        set_tuner(tuner != nullptr ? tuner : _tuner);
    else
        init(context, call_driver([&] { return detail::make_queue(context, device); }, "create a queue"), device,
             tuner);
}

void CLScheduler::init(const cl::Context &context, cl::CommandQueue queue, const cl::Device &device, ICLTuner *tuner)
{
    _tuner = tuner;
    if (context() == nullptr && queue() == nullptr)
    {
        _queue = cl::CommandQueue();
        _known_queue = nullptr;
        CLKernelLibrary::get().get_compile_context() = {};
        return;
    }
    check_in_order(queue);
    CLKernelLibrary::get().init("", context, device);
    set_queue(std::move(queue));
    _target = get_target_from_device(device);
}

void CLScheduler::enqueue(ICLKernel &kernel, bool flush)
{
    kernel.run(kernel.window(), queue());
    if (flush)
        call_driver([&] { CL_CALL(clFlush, queue()()); }, "flush the queue");
}

void CLScheduler::sync()
{
    call_driver([&] { CL_CALL(clFinish, queue()()); }, "finish the queue");
}

cl::Event CLScheduler::enqueue_sync_event()
{
    return call_driver([&] { return detail::enqueue_marker(queue()); }, "enqueue a marker");
}

cl::Context &CLScheduler::context() // NOLINT(readability-convert-member-functions-to-static): ACL's interface
{
    return CLKernelLibrary::get().context();
}

cl::CommandQueue &CLScheduler::queue()
{
    require(is_initialised(), "OpenCL is not set up: call CLScheduler::get().default_init() first");
    return _queue;
}

cl_context CLScheduler::queue_context()
{
    // A caller may have assigned to queue().
    return queue()() == _known_queue ? _known_context : detail::ask<cl_context>(_queue, CL_QUEUE_CONTEXT);
}

void CLScheduler::set_context(const cl::Context &context)
{
    CLKernelLibrary &library = CLKernelLibrary::get();
    const auto devices =
        call_driver([&] { return CL_INFO(std::vector<cl_device_id>, clGetContextInfo, context(), CL_CONTEXT_DEVICES); },
                    "use the context");
    const bool keeps_device = library.get_compile_context().is_initialised() &&
                              std::count(devices.begin(), devices.end(), library.get_device()()) > 0;
    const cl::Device device = keeps_device ? library.get_device() : cl::Device(devices.front(), true);
    library.init("", context, device);
    _target = get_target_from_device(device);
}

void CLScheduler::set_queue(cl::CommandQueue queue)
{
    check_in_order(queue);
    // Workspaces and tensors may still be in use on the old queue.
    const auto follow = [&] {
        const cl::Event earlier = enqueue_sync_event();
        CL_CALL(clFlush, _queue());
        CL_CALL(clEnqueueBarrierWithWaitList, queue(), 1, &earlier(), nullptr);
    };
    if (is_initialised() &&
        detail::ask<cl_context>(queue, CL_QUEUE_CONTEXT) == detail::ask<cl_context>(_queue, CL_QUEUE_CONTEXT))
        call_driver(follow, "change the queue");
    _queue = std::move(queue);
    _known_queue = _queue();
    _known_context = detail::ask<cl_context>(_queue, CL_QUEUE_CONTEXT);
}
} // namespace clfold
