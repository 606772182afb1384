#pragma once

#include "arm_compute/runtime/CL/CLStagedFunction.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "src/tool/Layer.h"

namespace clfold::tool
{
/** A layer on the scheduler's device: configured, with its tensors allocated but not filled. */
struct Instance
{
    explicit Instance(const Layer &layer);

    Call call;
    CLTensor input;
    CLTensor output;
    std::unique_ptr<CLStagedFunction> function;
};

/** The scheduler's device, and the profile that plans are made for if it is another's. */
std::string device_description();
} // namespace clfold::tool
