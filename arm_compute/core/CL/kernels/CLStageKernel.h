#pragma once

#include "arm_compute/core/CL/ICLKernel.h"

namespace clfold
{
namespace detail
{
class Pipeline;
struct Request;
} // namespace detail

/** Runs a plan of one stage, whatever the operation, the types and the traversal. Its window spans the output. */
class CLFOLD_API CLStageKernel : public ICLKernel
{
public:
    CLStageKernel() = default;
    CLStageKernel(const CLStageKernel &) = delete;
    CLStageKernel &operator=(const CLStageKernel &) = delete;
    CLStageKernel(CLStageKernel &&) = default;
    CLStageKernel &operator=(CLStageKernel &&) = default;
    ~CLStageKernel() override = default;

    /** Writes exactly the outputs in @p window, in one launch. A sub-window of a new size is planned first, and
     *  may need a program of its own. */
    void run(const Window &window, cl::CommandQueue &queue) override;

protected:
    /** The request must allow no workspace. */
    void configure_stage(detail::Request request);

private:
    void show_stage();

    std::shared_ptr<detail::Pipeline> _whole;
    std::shared_ptr<detail::Pipeline> _part;
};
} // namespace clfold
