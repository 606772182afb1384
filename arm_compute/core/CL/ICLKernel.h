#pragma once

#include "arm_compute/core/CL/CLDevices.h"
#include "arm_compute/core/CL/CLKernelLibrary.h"
#include "arm_compute/core/CL/ICLArray.h"
#include "arm_compute/core/CL/ICLTensor.h"
#include "arm_compute/core/IKernel.h"

namespace clfold
{
/** The base of every OpenCL kernel, clfold's and users' own.
 *
 * An n-D tensor or array becomes 2 + 2n arguments: the buffer; for each dimension its stride and its stride times the
 * window's step; then the offset of the window's start. All are cl_uint, in bytes, and one past 32 bits throws.
 * Each add_ call binds from @p idx on and advances it.
 */
class CLFOLD_API ICLKernel : public IKernel
{
public:
    /** Enqueues the work for @p window, a part of window(). It does not flush the queue. */
    virtual void run(const Window &window, cl::CommandQueue &queue) = 0;

    cl::Kernel &kernel() { return _kernel; }

    void add_1D_tensor_argument(unsigned int &idx, const ICLTensor *tensor, const Window &window)
    {
        add_tensor(idx, tensor, window, 1);
    }
    void add_2D_tensor_argument(unsigned int &idx, const ICLTensor *tensor, const Window &window)
    {
        add_tensor(idx, tensor, window, 2);
    }
    void add_3D_tensor_argument(unsigned int &idx, const ICLTensor *tensor, const Window &window)
    {
        add_tensor(idx, tensor, window, 3);
    }
    void add_4D_tensor_argument(unsigned int &idx, const ICLTensor *tensor, const Window &window)
    {
        add_tensor(idx, tensor, window, 4);
    }
    void add_1D_tensor_argument_if(bool condition, unsigned int &idx, const ICLTensor *tensor, const Window &window)
    {
        if (condition)
            add_1D_tensor_argument(idx, tensor, window);
    }
    void add_2D_tensor_argument_if(bool condition, unsigned int &idx, const ICLTensor *tensor, const Window &window)
    {
        if (condition)
            add_2D_tensor_argument(idx, tensor, window);
    }
    template <typename T>
    void add_1D_array_argument(unsigned int &idx, const ICLArray<T> *array, const Strides &strides,
                               unsigned int num_dimensions, const Window &window)
    {
        add_buffer(idx, array == nullptr ? cl::Buffer() : array->cl_buffer(), 0, strides, num_dimensions, window, 1);
    }
    template <typename T>
    void add_argument(unsigned int &idx, const T &value)
    {
        if constexpr (std::is_same_v<T, cl::LocalSpaceArg>)
            set_argument(idx, value.size_, nullptr);
        else // the bindings' objects are only handles
            set_argument(idx, sizeof(value), &value);
        ++idx;
    }

    static constexpr unsigned int num_arguments_per_1D_array() { return 4; }
    static constexpr unsigned int num_arguments_per_1D_tensor() { return 4; }
    static constexpr unsigned int num_arguments_per_2D_tensor() { return 6; }
    static constexpr unsigned int num_arguments_per_3D_tensor() { return 8; }
    static constexpr unsigned int num_arguments_per_4D_tensor() { return 10; }

    /** The local size to pass to enqueue(). clfold's own kernels take theirs from the plan. */
    void set_lws_hint(const cl::NDRange &lws_hint) { _lws_hint = lws_hint; }
    cl::NDRange lws_hint() const { return _lws_hint; }
    const std::string &config_id() const { return _config_id; }
    void set_target(GPUTarget target) { _target = target; }
    void set_target(const cl::Device &device) { _target = get_target_from_device(device); }
    GPUTarget get_target() const { return _target; }
    /** The largest work-group that the built kernel can run in. */
    size_t get_max_workgroup_size();

    /** One work-item for each position of the window's first three dimensions; null if there is none. */
    static cl::NDRange gws_from_window(const Window &window);

protected:
    /** Ends a configure(): records the window that the kernel can run on. */
    void configure_internal(const Window &window, const cl::NDRange &lws_hint = CLKernelLibrary::default_ndrange())
    {
        IKernel::configure(window);
        _lws_hint = lws_hint;
    }

    cl::Kernel _kernel;
    GPUTarget _target = GPUTarget::UNKNOWN;
    std::string _config_id;

private:
    void add_tensor(unsigned int &idx, const ICLTensor *tensor, const Window &window, size_t rank);
    void add_buffer(unsigned int &idx, const cl::Buffer &buffer, size_t offset, const Strides &strides,
                    size_t num_dimensions, const Window &window, size_t rank);
    void set_argument(unsigned int idx, size_t bytes, const void *value);

    cl::NDRange _lws_hint;
};

/** Enqueues @p kernel over the window's first three dimensions. A hint that the launch cannot take is left to the
 * driver. */
CLFOLD_API void enqueue(cl::CommandQueue &queue, ICLKernel &kernel, const Window &window,
                        const cl::NDRange &lws_hint = CLKernelLibrary::default_ndrange());
} // namespace clfold
