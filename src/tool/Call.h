#pragma once

#include "arm_compute/core/TensorInfo.h"
#include "src/describe/Dialect.h"
#include "src/describe/Selection.h"
#include "src/tool/Layer.h"

#include <variant>

namespace clfold::tool
{
struct BiasAddInfo
{
    int axis = 0;
    Activation activation = Activation::NONE;
};

struct DotInfo
{
    Coordinates axes;
    bool conjugate = false;
};

struct ConvertInfo
{
};

/** A layer in the library's terms. */
struct Call
{
    std::variant<ReduceInfo, SoftmaxInfo, NormalizeInfo, BiasAddInfo, TopKInfo, CumSumInfo, SampleInfo, PoolInfo,
                 QuantizeInfo, ConvertInfo, DotInfo>
        info;
    /** By operand. The output holds only what the layer says; the library fills in the rest. */
    std::array<std::optional<TensorInfo>, detail::OPERANDS> tensors;
    /** Of each result in turn, as NumPy would give them. */
    std::vector<Shape> shapes;
    /** In which to refuse it. */
    detail::Dialect dialect;
};

/** The operands that can be results, in the order in which they are given. */
inline constexpr std::array<size_t, 3> result_operands{detail::OUTPUT, detail::SECOND, detail::THIRD};

/** Checks the call as the library's validate() does, and throws if it is refused. */
detail::Job describe(const Call &call);
/** The same on these tensors in place of its own. */
detail::Job describe(const Call &call, const detail::Infos &infos);
} // namespace clfold::tool
