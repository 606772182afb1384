// Quantized channel means and a per-pixel argmax of a photograph, checked against the host.

#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "src/tool/Npy.h"

#include <cmath>
#include <cstring>
#include <iostream>

using namespace arm_compute;

namespace
{
constexpr size_t channels = 3;
constexpr std::array<const char *, channels> channel_names{"red", "green", "blue"};

/** Prints the results, and counts those that differ from the host's. */
size_t report(const uint8_t *pixels, size_t count, const uint8_t *means, const int32_t *strongest)
{
    size_t wrong = 0;
    std::array<double, channels> sums{};
    for (size_t n = 0; n < count; ++n)
    {
        const uint8_t *const pixel = pixels + n * channels;
        std::transform(sums.begin(), sums.end(), pixel, sums.begin(), std::plus<>());
        wrong += strongest[n] == std::max_element(pixel, pixel + channels) - pixel ? 0 : 1;
    }
    for (size_t c = 0; c < channels; ++c)
    {
        const double mean = sums[c] / static_cast<double>(count);
        wrong += means[c] == std::nearbyint(mean) ? 0 : 1;
        std::cout << channel_names[c] << ": mean code " << int{means[c]} << " (host: " << mean << "), strongest in "
                  << std::count(strongest, strongest + count, c) << " pixels\n";
    }
    return wrong;
}

size_t analyse(const tool::Array &photo)
{
    if (photo.type.type != DataType::U8 || photo.shape.size() != 3 || photo.shape[2] != channels)
        throw std::runtime_error("the photograph must be height x width x 3 bytes");
    const size_t height = photo.shape[0];
    const size_t width = photo.shape[1];
    CLScheduler::get().default_init();
    std::cout << width << " x " << height << " pixels on "
              << CLKernelLibrary::get().get_device().getInfo<CL_DEVICE_NAME>() << '\n';

    // Dimension 0 is the innermost. configure() fills in the outputs' shapes and types.
    CLTensor image;
    CLTensor means;
    CLTensor strongest;
    image.allocator()->init(
        TensorInfo(TensorShape(channels, width, height), 1, DataType::QASYMM8, QuantizationInfo(1.0F / 255, 0)));
    CLReduceMean mean;
    mean.configure(&image, Coordinates(1, 2), false, &means);
    CLArgMinMaxLayer argmax;
    argmax.configure(&image, 0, &strongest, ReductionOperation::ARG_IDX_MAX);
    for (CLTensor *tensor : {&image, &means, &strongest})
        tensor->allocator()->allocate();

    image.map();
    std::memcpy(image.buffer(), photo.bytes.data(), photo.bytes.size());
    image.unmap();
    mean.run();
    argmax.run();

    means.map();
    strongest.map();
    return report(reinterpret_cast<const uint8_t *>(photo.bytes.data()), width * height, means.buffer(),
                  reinterpret_cast<const int32_t *>(strongest.buffer()));
}
} // namespace

int main(int argc, char **argv)
{
    try
    {
        const size_t wrong = analyse(tool::read_npy(argc > 1 ? argv[1] : "examples/data/astronaut.npy"));
        std::cout << wrong << " results differ from the host's\n";
        return wrong == 0 ? 0 : 1;
    }
    catch (const std::exception &error)
    {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
