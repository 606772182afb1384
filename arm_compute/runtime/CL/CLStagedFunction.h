#pragma once

#include "arm_compute/core/CL/LaunchEvents.h"
#include "arm_compute/core/ExecutionPlan.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "arm_compute/runtime/IFunction.h"
#include "arm_compute/runtime/MemoryGroup.h"

namespace clfold
{
namespace detail
{
struct Request;
} // namespace detail

/** The base of every function: it chains the stages of a plan, and owns their workspace or borrows it
 *  from the memory manager. */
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
    /** The same, with events by which to time it, or to wait for it. */
    LaunchEvents run_with_events();

    /** The launches for the lengths of the last run() or configure(), and the workspace that any lengths need. */
    const ExecutionPlan &plan() const;

    /** After configure(): works in the caller's buffer, from a multiple of 8 bytes on. It needs plan().workspace_bytes.
     */
    void set_workspace(const cl::Buffer &buffer, size_t offset = 0);

protected:
    void configure_stages(detail::Request request);
    /** After the request's options have changed. */
    void describe_again();

private:
    struct Configuration;
    Configuration &configuration() const;
    void enqueue(LaunchEvents *events);

    std::shared_ptr<IMemoryManager> _memory_manager;
    std::shared_ptr<Configuration> _configuration;
};
} // namespace clfold
