#pragma once

#include "arm_compute/core/CL/ICLKernel.h"

namespace clfold
{
namespace detail
{
struct Task;
struct Workspace;
} // namespace detail

/** Runs one stage of a plan, whatever the operation, the types and the traversal. Its window spans the output. */
class CLFOLD_API CLStageKernel : public ICLKernel
{
public:
    CLStageKernel() = default;
    /** The engine's own entry; programs configure a derived class or a function. */
    CLStageKernel(std::shared_ptr<const detail::Task> task, size_t stage);
    CLStageKernel(const CLStageKernel &) = delete;
    CLStageKernel &operator=(const CLStageKernel &) = delete;
    CLStageKernel(CLStageKernel &&) = default;
    CLStageKernel &operator=(CLStageKernel &&) = default;
    ~CLStageKernel() override = default;

    /** Writes exactly the outputs in @p window, in one launch. A sub-window of a new size is planned first, and
     *  may need a program of its own. */
    void run(const Window &window, cl::CommandQueue &queue) override;

    /** Enqueues the whole stage, on buffers that the caller has checked. It waits for @p after unless that is null. */
    void launch(cl::CommandQueue &queue, const detail::Workspace &workspace, const cl::Event *after, cl::Event *done);

private:
    struct Call;
    void launch(const Call &call);

    std::shared_ptr<const detail::Task> _task;
    size_t _stage = 0;
    std::vector<size_t> _operands;
    std::vector<uint64_t> _arguments;
    std::unique_ptr<CLStageKernel> _part;
};
} // namespace clfold
