#pragma once

#include "arm_compute/core/Api.h"

namespace clfold
{
/** Work that is configured once and run many times. */
class CLFOLD_API IFunction
{
public:
    virtual ~IFunction() = default;

    /** Enqueues the work on the scheduler's queue, and does not wait for it. */
    virtual void run() = 0;
    /** Does whatever is needed only once, ahead of the first run(). clfold's functions have nothing left to do. */
    virtual void prepare() {}
};
} // namespace clfold
