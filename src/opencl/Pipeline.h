#pragma once

#include "arm_compute/core/CL/LaunchEvents.h"
#include "src/opencl/Stage.h"
#include "src/plan/Repertoire.h"

namespace clfold::detail
{
/** A request, planned and built. It follows its tensors, and checks and binds them again only when one has changed. */
class Pipeline
{
public:
    /** Fills in the infos of outputs that were left empty. */
    explicit Pipeline(Request request);

    const Request &request() const { return _task.request; }
    const Job &job() const { return _task.job; }
    const Plan &plan() const { return _plan; }
    const ExecutionPlan &outline() const;
    const Stage &stage(size_t n) const { return _stages.at(_order[n]); }
    /** What any of its plans needs. */
    uint64_t workspace_bytes() const { return _repertoire->workspace_bytes(); }
    uint64_t counter_bytes() const { return _repertoire->counter_bytes(); }

    /** Plans again if a tensor's info has changed, within the same workspace. That builds a program only if the change
     *  was not foreseen, as when a later kernel pads the tensor. Refuses a tensor that is gone.
     *  Returns whether one had changed. */
    bool follow_tensors();
    /** The same for a job of the same operation that the caller has described. */
    void follow(const Job &job);
    /** Moves the launches to other elements of the same tensors. */
    void skip(const std::array<uint64_t, OPERANDS> &skipped);

    /** Throws before any launch if a buffer will not do. If @p events is not null they chain the launches; else the
     *  queue must be in order. It does not flush. */
    void enqueue(const cl::CommandQueue &queue, const Workspace &workspace, LaunchEvents *events = nullptr);

private:
    /** What the arguments were set from. A version of 0 is never trusted. */
    struct Binding
    {
        uint64_t version = 0;
        size_t offset = 0;

        bool holds(uint64_t now, size_t at) const { return now != 0 && now == version && at == offset; }
    };

    void plan_again(Job job);
    void build(Job job, uint64_t workspace_limit);
    void take(const Job &job, const Plan &plan);
    bool is_bound(const Workspace &workspace) const;
    void bind(const Workspace &workspace);

    Task _task;
    std::optional<Repertoire> _repertoire;
    /** One for each of its programs. */
    std::vector<Stage> _stages;
    Plan _plan;
    /** The stage of each launch. */
    SmallVector<size_t, 2> _order;
    mutable std::optional<ExecutionPlan> _outline;
    std::array<Binding, OPERANDS> _bindings;
    Binding _workspace_binding;
};
} // namespace clfold::detail
