#include "tests/harness/Layouts.h"

#include <cmath>

namespace clfold::validation
{
namespace
{
View random_view(Random &random)
{
    const auto rarely = [&](size_t most) { return random() % 4 == 0 ? static_cast<size_t>(random() % (most + 1)) : 0; };
    return {rarely(17), 1 + rarely(1), rarely(5), rarely(3), rarely(1) == 1, rarely(20)};
}
} // namespace

Layout random_layout(Random &random)
{
    const size_t rank = 1 + random() % MAX_DIMS;
    std::vector<size_t> lengths;
    Real room = std::exp2(uniform(random, 4, 18));
    for (size_t d = 0; d < rank; ++d)
    {
        const Real share = d + 1 == rank ? 1 : uniform(random, 0, 2) / static_cast<Real>(rank - d);
        lengths.push_back(std::max<size_t>(1, static_cast<size_t>(std::lround(std::pow(room, share)))));
        room /= static_cast<Real>(lengths.back());
    }
    std::shuffle(lengths.begin(), lengths.end(), random);

    Layout layout{"random", {}, {}, {}, random_view(random), random_view(random)};
    for (size_t d = 0; d < rank; ++d)
    {
        layout.shape.set(d, lengths[d]);
        if (random() % 2 == 0)
            layout.axes.set(layout.axes.num_dimensions(), static_cast<int>(d));
    }
    return layout;
}

const std::vector<Layout> &layouts()
{
    static const std::vector<Layout> all{
        {"ragged-rows", "rows", TensorShape(1031, 7), Coordinates(0), {1, 1, 0, 0, false, 0}},
        {"whole-rows", "rows", TensorShape(128, 151), Coordinates(0)},
        {"rows-apart", "rows", TensorShape(523, 3, 5), Coordinates(0, 2), {3, 1, 602, 1}, {1, 2}},
        {"strided-rows", "rows", TensorShape(77, 5, 3), Coordinates(0), {0, 3, 1}, {0, 1, 3}},
        {"ragged-columns", "columns", TensorShape(773, 23, 2), Coordinates(1), {1, 1, 0, 0, false, 0}, {1, 1, 2}},
        {"tall-ragged-columns", "columns", TensorShape(263, 521, 2), Coordinates(1), {0, 1, 0, 0, false, 0}, {1, 2}},
        {"short-columns", "columns", TensorShape(6144, 3, 2), Coordinates(1)},
        {"columns-apart", "columns", TensorShape(144, 5, 3, 7), Coordinates(1, 3), {0, 1, 16}},
        {"transposed", "columns", TensorShape(6, 3001), Coordinates(0), {2, 1, 1, 0, true}, {0, 2}},
        {"short-runs-apart", "narrow", TensorShape(3, 307, 59), Coordinates(0, 2), {1, 1, 0, 0, false, 0}},
        {"narrow-lines-apart", "narrow", TensorShape(4, 2, 80, 61), Coordinates(1, 3), {}, {1, 3}},
        {"padded-lines-apart", "narrow", TensorShape(3, 3, 91, 47), Coordinates(1, 3), {5, 1, 1}},
        {"three-channels", "tile", TensorShape(3, 9001, 2), Coordinates(1), {1, 1, 0, 0, false, 0}},
        {"padded-channels", "tile", TensorShape(3, 4099), Coordinates(1), {5, 1, 1}, {1, 3}},
        {"runs-in-a-tile", "tile", TensorShape(9, 4, 11, 150), Coordinates(0, 2), {2}},
        {"long-runs-in-a-tile", "tile", TensorShape(2, 70, 3, 4, 30), Coordinates(1, 3), {1}},
        {"short-runs-in-a-tile", "tile", TensorShape(3, 5, 301, 9), Coordinates(0, 2), {1}},
        {"even-slabs", "tile", TensorShape(2, 32, 300), Coordinates(1), {1}, {1}},
        {"tiny-rows", "tile", TensorShape(3, 20011), Coordinates(0), {1, 1, 0, 0, false, 0}},
        {"short-rows", "tile", TensorShape(5, 5, 150, 2), Coordinates(0, 1), {}, {0, 1, 1}},
        {"small-slabs", "tile", TensorShape(5, 19, 403), Coordinates(1), {3}, {0, 1, 2}},
        {"long-row", "split", TensorShape(1050011), Coordinates(0), {3, 1, 0, 0, false, 0}},
        {"long-columns", "split", TensorShape(131, 8009), Coordinates(1), {}, {0, 2}},
        {"long-channels", "split", TensorShape(3, 175003, 2), Coordinates(1)},
        {"long-rows-apart", "split", TensorShape(601, 2, 877), Coordinates(0, 2)},
    };
    return all;
}

void note_traversals(const ExecutionPlan &plan, std::set<std::string> &reached)
{
    reached.insert(plan.stages.front().kernel);
    if (plan.workspace_bytes > 0)
        reached.insert("split");
}

std::set<std::string> traversals_of(DeviceKind kind)
{
    if (kind == DeviceKind::CPU)
        return {"loops", "split"};
    if (kind == DeviceKind::MOBILE_GPU)
        return {"rows", "columns", "narrow", "split"};
    return {"rows", "columns", "narrow", "tile", "split"};
}
} // namespace clfold::validation
