#pragma once

#include "arm_compute/core/CL/OpenCL.h"
#include "src/core/Require.h"
#include "tests/harness/ReductionCase.h"

#include "arm_compute/clfold.h"

namespace clfold::validation
{
inline cl_command_queue *c_queue()
{
    return &CLScheduler::get().queue()();
}
} // namespace clfold::validation

#define CHECK_SUCCEEDS(call) CHECK_FAILS(call, CLBlastSuccess, "")

/** A C routine returns this status, and its reason holds these words. */
#define CHECK_FAILS(call, wanted, words)                                                                               \
    do                                                                                                                 \
    {                                                                                                                  \
        const CLBlastStatusCode returned = (call);                                                                     \
        const std::string reason = clfold_last_error();                                                                \
        CHECK_MESSAGE((returned == (wanted) && reason.find(words) != std::string::npos), returned << ": " << reason);  \
    } while (false)
