#include "src/plan/Choose.h"

#include "src/plan/traversals/Columns.h"
#include "src/plan/traversals/Loops.h"
#include "src/plan/traversals/Narrow.h"
#include "src/plan/traversals/Rows.h"
#include "src/plan/traversals/Tile.h"

namespace clfold::detail
{
namespace
{
/** Whether neighbouring work-items would find too little that is contiguous, in plain rows or columns. */
bool has_small_slabs(const Layout &layout)
{
    const Tuning &tuning = layout.tuning;
    const uint64_t pitch = layout.pitch;
    if (pitch != 1)
        return layout.line.length > 1 && layout.line.length <= pitch &&
               pitch * layout.element_bytes < tuning.narrow_line_bytes && pitch < tuning.narrow_line;
    const uint64_t bytes = layout.slab * layout.element_bytes;
    if (layout.is_aligned(layout.full_width, 0, layout.slab))
        return bytes < tuning.short_row_bytes && !layout.has_double_vectors();
    const bool dear_edges = layout.runs() > 1 || layout.pass == Pass::Rewrite;
    return bytes < tuning.short_unaligned_row_bytes * (dear_edges ? 2 : 1);
}

bool suits_narrow(const Layout &layout)
{
    const bool enough_steps =
        layout.runs() >= layout.tuning.unroll || layout.slab >= layout.largest_group * layout.full_width;
    return has_small_slabs(layout) && enough_steps && layout.pitch <= layout.largest_group &&
           std::min(layout.line.length, layout.pitch) <= layout.most_group_outputs;
}

bool loads_awkwardly(const Walk &walk)
{
    return walk.loads == Loads::Realigned || walk.loads == Loads::Spread;
}

/** Whether a scale or a bias comes with each element. A tile loads those one by one. */
bool loads_parameters(const Layout &layout)
{
    return layout.pass != Pass::Gather && layout.walked_parameters > 0;
}

/** A tile's program is for one shape. */
bool has_tiles(const Layout &layout)
{
    return layout.tuning.tile_bytes > 0 && !layout.general;
}

std::optional<Launch> tile_if_it_pays(const Layout &layout)
{
    if (!has_tiles(layout))
        return {};
    const Tile tile = shape_tile(layout);
    if (!tile_pays(layout, tile, has_small_slabs(layout)))
        return {};
    return launch_tile(layout, tile);
}

Launch narrow_or_better(const Layout &layout)
{
    const Narrow narrow = shape_narrow(layout);
    // Too few steps do not pay for a table with an entry for every lane.
    const bool brief = narrow_steps(layout, narrow) / narrow.team < layout.tuning.sweep_steps;
    // Runs of bytes that are long enough for a tile come from it eight at a time.
    const bool whole_runs = narrow.step_lines == layout.run.length &&
                            (layout.element_bytes > 1 || layout.run.length < layout.tuning.least_tile_run);
    if (!loads_awkwardly(narrow) && layout.pass != Pass::Both && !brief &&
        (whole_runs || layout.is_small() || loads_parameters(layout)))
        return launch_narrow(layout, narrow);
    if (std::optional<Launch> tile = tile_if_it_pays(layout))
        return *tile;
    // A fused narrow sweep holds each lane's places as well as its steps, which Mesa's compiler would spill.
    const bool has_registers = layout.pass != Pass::Both || layout.tuning.compiler_schedules;
    if (layout.pass == Pass::Rewrite || (layout.is_small() && has_registers))
        return launch_narrow(layout, narrow);
    // Columns take any layout, with many loads in flight and no lanes to merge: 0.87 where six narrow steps reach 0.53.
    const bool realigns_runs = narrow.loads == Loads::Realigned && layout.pitch == 1 && layout.element_bytes > 1 &&
                               layout.run.length < layout.full_width && layout.tuning.compiler_schedules;
    if (layout.pass == Pass::Both || (narrow.team == 1 && (brief || narrow.loads == Loads::Spread || realigns_runs)))
        return launch_columns(layout, shape_columns(layout));
    return launch_narrow(layout, narrow);
}

Launch columns_or_better(const Layout &layout)
{
    const Columns columns = shape_columns(layout);
    if (has_small_slabs(layout) || loads_awkwardly(columns))
        if (std::optional<Launch> tile = tile_if_it_pays(layout))
            return *tile;
    return launch_columns(layout, columns);
}

/** Each of several unaligned runs has edges, which cost as much as a kilobyte of its vectors. */
bool has_many_edges(const Layout &layout)
{
    return layout.runs() > 1 && layout.pitch == 1 && !layout.is_aligned(layout.full_width, 0, layout.slab) &&
           layout.slab * layout.element_bytes < 8 * layout.tuning.short_unaligned_row_bytes;
}

Launch rows_or_better(const Layout &layout)
{
    if (has_small_slabs(layout) || (has_many_edges(layout) && !loads_parameters(layout)))
        if (std::optional<Launch> tile = tile_if_it_pays(layout))
            return *tile;
    const bool mostly_edges = layout.slab < layout.full_width * (layout.pass == Pass::Gather ? 2 : 1);
    if (has_small_slabs(layout) && has_tiles(layout) && mostly_edges)
        return launch_columns(layout, shape_columns(layout));
    return launch_rows(layout, shape_rows(layout));
}

/** A warp spans the axes of both the loads and the stores, and takes little of the first. */
Launch transposing(Layout layout)
{
    const uint64_t group = layout.largest_group;
    if (layout.line.length > 1)
    {
        // A short run has few members to fill the group with.
        const uint64_t outputs = std::max(2 * layout.full_width, power_of_two_below(4 * group / layout.count));
        if (layout.run.stride[OUTPUT] == 1)
            layout.most_group_outputs = std::min(layout.most_group_outputs, outputs);
        return launch_columns(layout, shape_columns(layout));
    }
    if (layout.outputs > 1 && layout.problem.kept.front().stride[OUTPUT] == 1)
    {
        if (!layout.is_aligned(layout.walk_width, 0, 0)) // rows with heads of their own would not be in step
            layout.walk_width = 1;
        const uint64_t team = layout.count > layout.tuning.held_steps * layout.walk_width ? 2 : 1;
        // Few rows must fill a group, and the device too if there are no parts to do that.
        const uint64_t wanted = layout.pass == Pass::Both ? 2 * layout.device.cores * group : group;
        layout.largest_team =
            std::min(layout.largest_team, std::max(team, power_of_two_below(wanted / layout.outputs)));
    }
    return launch_rows(layout, shape_rows(layout));
}
} // namespace

Launch choose_launch(const Layout &layout)
{
    if (layout.tuning.plain_loops)
        return launch_loops(layout, shape_loops(layout));
    if (takes_single_elements(layout.job) || layout.job.listed_extent > 0 || ends_early(layout.job))
        return launch_rows(layout, shape_rows(layout));
    if (layout.transposes && layout.pass != Pass::Gather)
        return transposing(layout);
    if (suits_narrow(layout))
        return narrow_or_better(layout);
    if (layout.pitch != 1 && layout.line.length > 1)
        return columns_or_better(layout);
    return rows_or_better(layout);
}
} // namespace clfold::detail
