// A program as it would be written for the Arm Compute Library: global average pooling, then the largest channel.

#include "arm_compute/core/Helpers.h"
#include "arm_compute/core/Types.h"
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/CL/CLTensor.h"

#include <iostream>

using namespace arm_compute;

namespace
{
int32_t largest_channel()
{
    CLScheduler::get().default_init();
    CLTensor image;
    CLTensor means;
    CLTensor channel;
    image.allocator()->init(TensorInfo(TensorShape(7U, 7U, 64U), 1, DataType::F32));
    ARM_COMPUTE_ERROR_THROW_ON(CLReduceMean::validate(image.info(), Coordinates(0, 1), false, means.info()));

    CLReduceMean pool;
    CLArgMinMaxLayer pick;
    pool.configure(&image, Coordinates(0, 1), false, &means);
    pick.configure(&means, 0, &channel, ReductionOperation::ARG_IDX_MAX);
    for (CLTensor *tensor : {&image, &means, &channel})
        tensor->allocator()->allocate();

    image.map();
    Window window;
    window.use_tensor_dimensions(image.info()->tensor_shape());
    Iterator element(&image, window);
    const auto fill = [&](const Coordinates &at) {
        *reinterpret_cast<float *>(element.ptr()) = static_cast<float>(at.x() - std::abs(at.z() - 42));
    };
    execute_window_loop(window, fill, element);
    image.unmap();

    pool.run();
    pick.run();
    channel.map();
    return *reinterpret_cast<int32_t *>(channel.buffer());
}
} // namespace

int main()
{
    try
    {
        const int32_t channel = largest_channel();
        std::cout << "the largest mean is in channel " << channel << '\n';
        return channel == 42 ? 0 : 1;
    }
    catch (const std::exception &error)
    {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
