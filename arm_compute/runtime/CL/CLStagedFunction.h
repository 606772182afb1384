#pragma once

#include "arm_compute/core/CL/kernels/CLStageKernel.h"
#include "arm_compute/core/ExecutionPlan.h"
#include "arm_compute/runtime/IFunction.h"
#include "arm_compute/runtime/IMemoryManager.h"

namespace clfold
{
namespace detail
{
struct Request;
}

/** The base of every function: it chains the stages of a plan, and owns their workspace. */
class CLFOLD_API CLStagedFunction : public IFunction
{
public:
    CLStagedFunction(std::shared_ptr<IMemoryManager> memory_manager = nullptr)
        : _memory_manager(std::move(memory_manager))
    {}
    CLStagedFunction(const CLStagedFunction &) = delete;
    CLStagedFunction &operator=(const CLStagedFunction &) = delete;
    CLStagedFunction(CLStagedFunction &&) = default;
    CLStagedFunction &operator=(CLStagedFunction &&) = default;
    ~CLStagedFunction() override = default;

    /** Enqueues and flushes. Throws before any launch if a buffer is missing, too small or overlaps the output. */
    void run() override;

    /** The launches and the workspace that configure() chose. */
    const ExecutionPlan &plan() const;

protected:
    void configure_stages(const detail::Request &request);

private:
    const detail::Task &task() const;

    std::shared_ptr<IMemoryManager> _memory_manager;
    std::shared_ptr<const detail::Task> _task;
    std::vector<CLStageKernel> _stages;
    cl::Buffer _workspace;
};
} // namespace clfold
