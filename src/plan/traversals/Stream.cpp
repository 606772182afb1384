#include "src/plan/traversals/Stream.h"

namespace clfold::detail
{
Launch start_stream(const Layout &layout, std::string_view traversal, uint64_t width, uint64_t elements,
                    std::initializer_list<size_t> streamed)
{
    const auto is_dense = [&](size_t operand) { return layout.run.stride[operand] == 1; };
    if (!std::all_of(streamed.begin(), streamed.end(), is_dense) || layout.count < 2 * width)
        width = 1;
    const uint64_t most_skew = layout.is_aligned(width, 0, 0) ? 0 : width - 1;
    Launch launch = start_launch(layout, traversal, divide_up(layout.count + most_skew, width), layout.problem.kept);
    Switches &switches = launch.switches;
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        switches.ACCESS[operand] = uses(layout.job, operand) ? SCATTERED : UNTOUCHED;
    for (const size_t operand : streamed)
        switches.ACCESS[operand] = width > 1 ? ALIGNED : SCATTERED;
    switches.WIDTH = switches.CHUNK = width;
    switches.UNROLL = layout.unroll_for(std::max<uint64_t>(elements / width, 1), launch.work.steps);
    launch.round_steps = switches.UNROLL;
    launch.note("vector", width);
    launch.note("unroll", switches.UNROLL);
    return launch;
}
} // namespace clfold::detail
