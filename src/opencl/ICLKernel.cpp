#include "arm_compute/core/CL/ICLKernel.h"

#include "src/opencl/Driver.h"
#include "src/opencl/Task.h"

namespace clfold
{
namespace
{
cl_uint in_32_bits(int64_t bytes, const char *name)
{
    detail::require(bytes >= 0 && bytes <= UINT32_MAX, "a kernel argument's ", name, " of ", bytes,
                    " bytes does not fit 32 bits");
    return static_cast<cl_uint>(bytes);
}

cl::NDRange usable_local_size(const cl::NDRange &hint, const cl::NDRange &global, ICLKernel &kernel)
{
    std::array<size_t, 3> local{1, 1, 1};
    std::copy_n(hint.get(), hint.dimensions(), local.begin());
    bool usable = hint.dimensions() > 0 && local[0] * local[1] * local[2] <= kernel.get_max_workgroup_size();
    for (size_t d = 0; d < local.size(); ++d)
        usable = usable && local[d] > 0 && global.get()[d] % local[d] == 0;
    return usable ? cl::NDRange(local[0], local[1], local[2]) : cl::NullRange;
}
} // namespace

size_t ICLKernel::get_max_workgroup_size()
{
    // No device need be named for a kernel whose context has only one.
    const auto query = [&] {
        auto *const program = CL_INFO(cl_program, clGetKernelInfo, _kernel(), CL_KERNEL_PROGRAM);
        const auto devices = CL_INFO(std::vector<cl_device_id>, clGetProgramInfo, program, CL_PROGRAM_DEVICES);
        return CL_INFO(size_t, clGetKernelWorkGroupInfo, _kernel(),
                       devices.size() == 1 ? devices[0] : CLKernelLibrary::get().get_device()(),
                       CL_KERNEL_WORK_GROUP_SIZE);
    };
    return detail::call_driver(query, "query the kernel's work-group size");
}

cl::NDRange ICLKernel::gws_from_window(const Window &window)
{
    const cl::NDRange size(window.num_iterations(0), window.num_iterations(1), window.num_iterations(2));
    return std::count(size.get(), size.get() + 3, 0) > 0 ? cl::NullRange : size;
}

void ICLKernel::add_tensor(unsigned int &idx, const ICLTensor *tensor, const Window &window, size_t rank)
{
    const TensorInfo &info = *detail::not_null(tensor, "tensor").info();
    detail::check_unmapped(*tensor, "the tensor");
    add_buffer(idx, tensor->cl_buffer(), info.offset_first_element_in_bytes(), info.strides_in_bytes(),
               info.num_dimensions(), window, rank);
}

void ICLKernel::add_buffer(unsigned int &idx, const cl::Buffer &buffer, size_t offset, const Strides &strides,
                           size_t num_dimensions, const Window &window, size_t rank)
{
    detail::require(buffer() != nullptr, "the buffer for kernel argument ", idx, " is not allocated");
    const auto stride = [&](size_t d) { return static_cast<int64_t>(strides[d]); };
    auto start = static_cast<int64_t>(offset);
    for (size_t d = 0; d < num_dimensions; ++d)
        start = detail::checked_size(window[d].start(), stride(d), start);

    add_argument(idx, buffer);
    for (size_t d = 0; d < rank; ++d)
    {
        add_argument(idx, in_32_bits(stride(d), "stride"));
        add_argument(idx, in_32_bits(detail::checked_size(stride(d), window[d].step()), "step"));
    }
    add_argument(idx, in_32_bits(start, "offset"));
}

void ICLKernel::set_argument(unsigned int idx, size_t bytes, const void *value)
{
    detail::call_driver([&] { CL_CALL(clSetKernelArg, _kernel(), idx, bytes, value); }, "set kernel argument ", idx);
}

void enqueue(cl::CommandQueue &queue, ICLKernel &kernel, const Window &window, const cl::NDRange &lws_hint)
{
    detail::require(kernel.kernel()() != nullptr, "the kernel is not configured");
    for (size_t d = 3; d < MAX_DIMS; ++d)
        detail::require(window.num_iterations(d) == 1, "a launch has 3 dimensions, but the window has ",
                        window.num_iterations(d), " positions in dimension ", d, ": enqueue it slice by slice");
    const cl::NDRange global = ICLKernel::gws_from_window(window);
    if (global.dimensions() == 0)
        return;
    const cl::NDRange local = usable_local_size(lws_hint, global, kernel);
    detail::call_driver(
        [&] {
            CL_CALL(clEnqueueNDRangeKernel, queue(), kernel.kernel()(), 3, nullptr, global.get(),
                    local.dimensions() == 0 ? nullptr : local.get(), 0, nullptr, nullptr);
        },
        "enqueue the kernel");
}
} // namespace clfold
