#pragma once

#include "arm_compute/core/CL/OpenCL.h"
#include "src/core/Require.h"

/** The library calls OpenCL's C functions, and uses the C++ bindings only to hold handles. Their other functions are
 *  inline, and differ with the settings that they are compiled under: a static link would mix ours with the app's. */
namespace clfold::detail
{
/** An OpenCL call failed. */
class DriverError : public std::runtime_error
{
public:
    DriverError(cl_int code, const std::string &reason) : std::runtime_error(reason), _code(code) {}
    cl_int code() const { return _code; }

private:
    cl_int _code;
};

/** The call's name and its status, in words. */
std::string describe(const cl::Error &error);

/** Runs @p calls. A cl::Error, which names only the call, becomes "cannot <purpose>: <call and status>". */
template <typename Calls, typename... Parts>
auto call_driver(Calls calls, const Parts &...purpose)
{
    try
    {
        return calls();
    }
    catch (const cl::Error &error)
    {
        throw DriverError(error.err(), text("cannot ", purpose..., ": ", describe(error)));
    }
}

inline void check_status(cl_int status, const char *function)
{
    if (status != CL_SUCCESS)
        throw cl::Error(status, function);
}

/** What a function returns whose last parameter is its status. */
template <typename Call>
auto checked_value(Call call, const char *name)
{
    cl_int status = CL_SUCCESS;
    const auto value = call(&status);
    check_status(status, name);
    return value;
}

/** What one of the clGet...Info functions gives: a plain value, a string or a vector. */
template <typename T, typename Query>
T checked_info(Query query, const char *name)
{
    T value{};
    size_t bytes = sizeof(std::array<T, 1>);
    if constexpr (std::is_scalar_v<T>)
        check_status(query(bytes, &value, nullptr), name);
    else
    {
        check_status(query(0, nullptr, &bytes), name);
        value.resize(bytes / sizeof(std::array<typename T::value_type, 1>));
        check_status(query(bytes, value.data(), nullptr), name);
    }
    if constexpr (std::is_same_v<T, std::string>)
        value.resize(std::char_traits<char>::length(value.c_str()));
    return value;
}

#define CL_CALL(function, ...) ::clfold::detail::check_status(function(__VA_ARGS__), #function)
#define CL_VALUE(function, ...)                                                                                        \
    ::clfold::detail::checked_value([&](cl_int *status) { return function(__VA_ARGS__, status); }, #function)
#define CL_INFO(T, function, ...)                                                                                      \
    ::clfold::detail::checked_info<T>(                                                                                 \
        [&](size_t room, void *to, size_t *needed) { return function(__VA_ARGS__, room, to, needed); }, #function)

template <typename T>
T ask(const cl::Device &device, cl_device_info name)
{
    return CL_INFO(T, clGetDeviceInfo, device(), name);
}
template <typename T>
T ask(const cl::Buffer &buffer, cl_mem_info name)
{
    return CL_INFO(T, clGetMemObjectInfo, buffer(), name);
}
template <typename T>
T ask(const cl::CommandQueue &queue, cl_command_queue_info name)
{
    return CL_INFO(T, clGetCommandQueueInfo, queue(), name);
}

/** A value, or a handle. */
template <typename T>
void set_argument(const cl::Kernel &kernel, cl_uint index, const T &value)
{
    CL_CALL(clSetKernelArg, kernel(), index, sizeof(std::array<T, 1>), &value);
}

/** The major compute capability of a GPU whose compiler is NVIDIA's own, and so takes PTX; else 0. */
cl_uint nvidia_generation(const cl::Device &device);

/** With its platform among its properties, which some drivers cannot be asked for otherwise. */
cl::Context make_context(const cl::Device &device);
cl::CommandQueue make_queue(const cl::Context &context, const cl::Device &device);
cl::Buffer make_buffer(const cl::Context &context, cl_mem_flags flags, size_t bytes, void *contents = nullptr);
/** A buffer that only kernels touch. */
cl::Buffer allocate_scratch(const cl::Context &context, uint64_t bytes);

/** An event that completes with @p others or, if there are none, with all that was enqueued. */
cl::Event enqueue_marker(const cl::CommandQueue &queue, const std::vector<cl::Event> &others = {});
} // namespace clfold::detail
