// Times asum and nrm2 through the C routines and through CLBlast, as `clfold bench` times a layer. Prints JSON lines.

#include "arm_compute/core/CL/CLDevices.h"
#include "src/core/Require.h"
#include "src/runtime/CL/Timing.h"

#include "arm_compute/clfold.h"

#include <cstdio>
#include <random>

namespace
{
using namespace clfold;

void compare(size_t longest)
{
    const cl::Device device = default_opencl_device();
    const cl::Context context(device);
    cl::CommandQueue queue(context, device);
    std::vector<float> values(longest);
    std::generate(values.begin(), values.end(),
                  [random = std::minstd_rand()]() mutable { return static_cast<float>(random() % 2001) / 1000 - 1; });
    const cl::Buffer x(context, CL_MEM_COPY_HOST_PTR, longest * sizeof(float), values.data());
    const cl::Buffer results(context, CL_MEM_READ_WRITE, sizeof(float));

    const auto time = [&](auto call) {
        return detail::microseconds_per_call(
            queue, [&] { detail::require(call() == CLBlastSuccess, "a call failed: ", clfold_last_error()); });
    };
    for (const size_t n : {size_t{4096}, longest})
        for (const bool norm : {false, true})
        {
            const auto ours = norm ? clfold_nrm2_strided_batched : clfold_asum_strided_batched;
            const auto theirs = norm ? CLBlastSnrm2 : CLBlastSasum;
            std::printf(R"({"device": "%s", "op": "%s", "n": %zu, "clfold_us": %.2f, "clblast_us": %.2f})"
                        "\n",
                        device.getInfo<CL_DEVICE_NAME>().c_str(), norm ? "l2" : "l1", n, time([&] {
                            return ours(CLBlastPrecisionSingle, static_cast<int64_t>(n), results(), 0, x(), 0, 1, 0, 1,
                                        &queue(), nullptr);
                        }),
                        time([&] { return theirs(n, results(), 0, x(), 0, 1, &queue(), nullptr); }));
        }
}
} // namespace

int main()
{
    const Status status = detail::status_of([] { compare(size_t{1} << 28U); });
    std::fputs(status.error_description().c_str(), stderr);
    return status ? 0 : 1;
}
