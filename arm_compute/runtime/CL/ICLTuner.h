#pragma once

#include "arm_compute/core/Api.h"

namespace clfold
{
namespace detail
{
struct Request;
}

/** What the scheduler knows of a CLTuner. */
class CLFOLD_API ICLTuner
{
public:
    virtual ~ICLTuner() = default;

    /** The engine's own entry: gives the request the choices for its layer. */
    virtual void choose(detail::Request &request) = 0;
};
} // namespace clfold
