#pragma once

#include "arm_compute/core/Api.h"

#include <cstdint>
#include <ostream>
#include <vector>

namespace clfold
{
/** How a kernel walks its input. */
enum class Traversal
{
    ROWS,    ///< The reduced elements are neighbours.
    COLUMNS, ///< The kept elements are neighbours.
    NARROW,  ///< Columns over several short rows at once.
    TILE,    ///< Flat stretches of awkward layouts, staged through local memory.
    MERGE,   ///< Combines the partial results of a split.
    LOOPS    ///< Any layout on a CPU, in plain loops that its compiler makes vectors of.
};

/** What a launch does with the elements that it walks. */
enum class Pass
{
    GATHER,  ///< Reduces them.
    REWRITE, ///< Maps each to an output element.
    BOTH     ///< Reduces, then maps: a fused layer.
};

/** How a vector that may start off a 16-byte boundary is loaded. */
enum class VectorLoad
{
    ALIGNED,   ///< None is expected to; one that does is read an element at a time.
    REALIGNED, ///< Cut from the two aligned vectors around it.
    UNALIGNED, ///< Left to the hardware.
    SPREAD,    ///< As single elements, with neighbouring work-items on neighbouring ones.
    SHIFTED    ///< As the aligned vector that starts before it; a team's merge puts the lanes back.
};

/** One launch. The fields are for diagnosis, and change with the engine. */
struct PlanStage
{
    Traversal traversal = Traversal::ROWS;
    Pass pass = Pass::GATHER;
    VectorLoad load = VectorLoad::ALIGNED;
    uint32_t vector_width = 1; ///< Elements in a load.
    uint32_t unroll = 1;       ///< Loads that a work-item has in flight.
    uint32_t chunk = 1;        ///< Elements of an output that the operation takes at once.
    uint32_t ahead = 1;        ///< Steps whose scale and bias a layer loads together.
    uint32_t group_size = 1;
    uint32_t team = 1;         ///< Work-items that share an output.
    uint32_t fold = 1;         ///< NARROW, TILE and LOOPS: an output's elements in one step.
    uint32_t slabs = 1;        ///< For each work-group: NARROW's slabs, or else its outputs.
    uint32_t parts = 1;        ///< Work-groups that share an output.
    uint32_t extent = 0;       ///< TILE: the most elements that one step stages.
    bool one_round = false;    ///< A team has all its steps in flight at once, `unroll` or one fewer for each member.
    bool side_by_side = false; ///< LOOPS: whether a step takes all of a group's outputs, or one.
    bool crosswise = false;    ///< TILE: whether a work-item walks across an output's runs, or along them.
    bool parts_first = false;  ///< Whether the launch goes through all parts of some outputs before the next ones.
    uint64_t local_bytes = 0;
};

/** The launches that compute a result, and the memory that they pass partial results through. */
struct ExecutionPlan
{
    std::vector<PlanStage> stages;
    uint64_t workspace_bytes = 0;
};

CLFOLD_API const char *to_string(Traversal traversal);
CLFOLD_API std::ostream &operator<<(std::ostream &stream, const PlanStage &stage);
CLFOLD_API std::ostream &operator<<(std::ostream &stream, const ExecutionPlan &plan);
} // namespace clfold
