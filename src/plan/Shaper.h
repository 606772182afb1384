#pragma once

#include "src/plan/Geometry.h"
#include "src/plan/Job.h"
#include "src/plan/Tuning.h"

namespace clfold::detail
{
constexpr uint32_t narrowed(uint64_t n)
{
    return static_cast<uint32_t>(n);
}

/** The elements of a scale and a bias that a walk over one output reads, if they change along it; else 0. */
uint64_t walked_parameters(const Job &job, const Problem &problem);

/** Chooses the traversal for one pass over a job, with its vectors and its work-group. It does not split. */
class Shaper
{
public:
    /** No work-group will be larger than @p group. */
    Shaper(const Job &job, Pass pass, const DeviceProfile &device, const Tuning &tuning, uint64_t group);

    PlanStage shape() const;

private:
    PlanStage choose() const;
    void fit_one_round(PlanStage &stage) const;
    uint64_t chunk_of(const PlanStage &stage) const;
    /** Whether a narrow sweep has too few steps to pay for its table. */
    bool is_brief(const PlanStage &direct) const;
    bool beats_tile(const PlanStage &direct) const;
    bool loses_to_columns(const PlanStage &direct) const;
    /** Whether the tensor is too small to be split. */
    bool is_small() const;
    bool has_small_slabs() const;
    PlanStage rows() const;

    // In Staging.cpp.
    PlanStage tile() const;
    bool pays(const PlanStage &staged) const;

    // In Sweeps.cpp.
    PlanStage columns() const;
    PlanStage narrow() const;
    PlanStage sweep(Traversal traversal, uint64_t group) const;
    void unalign(PlanStage &stage, uint64_t steps, uint64_t line) const;
    void spread(PlanStage &stage, uint64_t steps, uint64_t line) const;
    bool shift(PlanStage &stage, uint64_t line) const;
    bool widen(PlanStage &stage) const;

    // In Loops.cpp.
    PlanStage loops() const;
    uint64_t strip_outputs(const PlanStage &stage, uint64_t line, uint64_t room) const;

    PlanStage stage_of(Traversal traversal, uint64_t width, uint64_t group) const;
    Roles roles_in(Traversal traversal) const;
    /** Whether the outer axes, and the steps that a traversal adds, all keep a vector's alignment. */
    bool is_aligned(const Roles &roles, uint64_t steps) const;
    /** The team that fills the device with @p teams of them, if each member still has one of @p rounds. */
    uint64_t filling_team(uint64_t teams, uint64_t rounds) const;
    uint32_t bounded_team(const PlanStage &stage, uint64_t team, uint64_t across = 1) const;
    /** Gives a layer a team that holds all @p steps in registers, and returns true; or else the largest team. */
    bool hold(PlanStage &stage, uint64_t steps, uint64_t across) const;
    /** Makes the group of blocks of @p block work-items, as many as fit @p size but at least one, in whole warps. */
    void size_group(PlanStage &stage, uint64_t block, uint64_t size) const;

    const Job &_job;
    const Tuning &_tuning;
    Pass _pass;
    Problem _problem;
    Roles _slab_roles;
    uint64_t _cores;
    uint64_t _warp;
    uint64_t _group;
    uint64_t _table;
    uint64_t _element; ///< Bytes; the sizes below are in elements.
    uint64_t _width;
    uint64_t _pitch;
    uint64_t _slab;
    uint64_t _tile;
};
} // namespace clfold::detail
