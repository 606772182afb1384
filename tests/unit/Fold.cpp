#include "src/plan/Fold.h"
#include "src/core/Require.h"

#include <doctest/doctest.h>

using namespace clfold::detail;

namespace
{
/** As "kept | reduced", each axis as length*stride. */
std::string folded(const Axes &axes, bool keep_index_order = false)
{
    const auto name = [](const Axis &axis) { return text(axis.length, "*", axis.stride[INPUT]); };
    const Problem problem = fold(axes, keep_index_order);
    return listed(problem.kept, name) + " | " + listed(problem.reduced, name);
}

Axis kept(uint64_t length, uint64_t input_stride, uint64_t output_stride)
{
    return {length, {input_stride, output_stride}, false};
}

Axis reduced(uint64_t length, uint64_t stride)
{
    return {length, {stride}, true};
}
} // namespace

TEST_CASE("fold merges neighbours of one kind")
{
    CHECK(folded({reduced(7, 1), reduced(7, 7), kept(64, 49, 1), kept(2, 3136, 64)}) == "128*49 | 49*1");
    CHECK(folded({reduced(4, 1), kept(3, 4, 1), reduced(2, 12)}) == "3*4 | 4*1, 2*12");
}

TEST_CASE("fold drops lengths of 1, and always leaves a reduced axis")
{
    CHECK(folded({reduced(4, 1), kept(1, 99, 1), reduced(5, 4)}) == " | 20*1");
    CHECK(folded({kept(4, 1, 1), reduced(1, 4)}) == "4*1 | 1*0");
}

TEST_CASE("fold keeps axes apart where either tensor has a gap")
{
    CHECK(folded({reduced(4, 1), reduced(5, 6)}) == " | 4*1, 5*6");
    CHECK(folded({kept(4, 1, 1), kept(5, 4, 6), reduced(2, 20)}) == "4*1, 5*4 | 2*20");
}

TEST_CASE("fold follows memory, unless an index counts through the axes")
{
    const Axes transposed{reduced(4, 5), reduced(5, 1)};
    CHECK(folded(transposed) == " | 20*1");
    CHECK(folded(transposed, true) == " | 4*5, 5*1");
    CHECK(folded({reduced(4, 0), reduced(5, 1)}) == " | 5*1, 4*0");
}
