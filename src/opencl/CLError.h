#pragma once

#include "arm_compute/core/CL/OpenCL.h"
#include "src/core/Require.h"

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

/** A buffer that only kernels touch. */
inline cl::Buffer allocate_scratch(const cl::Context &context, size_t bytes)
{
    return call_driver([&] { return cl::Buffer(context, CL_MEM_READ_WRITE, bytes); }, "allocate ", bytes,
                       " bytes of scratch memory");
}
} // namespace clfold::detail
