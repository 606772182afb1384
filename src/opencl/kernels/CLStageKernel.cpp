#include "arm_compute/core/CL/kernels/CLStageKernel.h"

#include "src/describe/Reduction.h"
#include "src/opencl/Pipeline.h"

namespace clfold
{
using namespace detail;

void CLStageKernel::configure_stage(Request request)
{
    _whole = std::make_shared<Pipeline>(std::move(request));
    _part.reset();
    show_stage();
    if (!_whole->plan().launches.empty())
        _config_id = text(_whole->job().operation->name, "_", _whole->plan().launches.front().switches.TRAVERSAL);
}

void CLStageKernel::run(const Window &window, cl::CommandQueue &queue)
{
    require(_whole != nullptr, "the kernel is not configured");
    const bool is_whole = window == this->window();
    if (_whole->follow_tensors())
    {
        _part.reset();
        show_stage();
    }
    if (is_whole || window == this->window())
        return _whole->enqueue(queue, {});

    const std::optional<Job> part = within_window(_whole->job(), window);
    if (!part)
        return;
    // A sub-window is planned as a job of its own. The slices of a loop differ only in where they start, and share one.
    if (_part == nullptr || _part->job().axes != part->axes)
    {
        Request request = _whole->request();
        request.describe = [whole = request.describe, window] { return within_window(whole(), window).value(); };
        _part = std::make_shared<Pipeline>(request);
    }
    _part->skip(part->skipped);
    _part->enqueue(queue, {});
}

void CLStageKernel::show_stage()
{
    Window window;
    window.use_tensor_dimensions(_whole->job().tensors[OUTPUT].tensor_shape());
    configure_internal(window);
    if (_whole->plan().launches.empty())
        return;
    _kernel = _whole->stage(0).kernel();
    set_lws_hint(cl::NDRange(as_size(_whole->plan().launches.front().group_size)));
}
} // namespace clfold
