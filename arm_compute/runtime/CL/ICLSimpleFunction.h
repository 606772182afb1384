#pragma once

#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/IFunction.h"

namespace clfold
{
/** The base of an app's function that is one kernel. */
class ICLSimpleFunction : public IFunction
{
public:
    void run() override
    {
        ARM_COMPUTE_ERROR_ON_MSG(_kernel == nullptr, "the function is not configured");
        CLScheduler::get().enqueue(*_kernel);
    }

protected:
    std::unique_ptr<ICLKernel> _kernel;
};
} // namespace clfold
