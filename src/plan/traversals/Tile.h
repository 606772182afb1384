#pragma once

#include "src/plan/Launch.h"
#include "src/plan/traversals/TileBlock.h"

namespace clfold::detail
{
/** See cl_kernels/traversals/tile.cl. */
struct Tile
{
    Block block;
    uint64_t group = 1;
    uint64_t team = 1;
    /** Whether a work-item walks across an output's runs, or along them. */
    bool crosswise = false;
};

Tile shape_tile(const Layout &layout);
/** Whether staging gains more than its barriers cost. With @p small_slabs, any other traversal would load badly. */
bool tile_pays(const Layout &layout, const Tile &tile, bool small_slabs);
Launch launch_tile(const Layout &layout, const Tile &tile);
} // namespace clfold::detail
