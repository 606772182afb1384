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

/** A layer in the library's terms. */
struct Call
{
    std::variant<ReduceInfo, SoftmaxInfo, NormalizeInfo, BiasAddInfo, TopKInfo, CumSumInfo, SampleInfo> info;
    /** By operand. The output holds only what the layer says; the library fills in the rest. */
    std::array<std::optional<TensorInfo>, detail::OPERANDS> tensors;
    /** As NumPy would give it. */
    Shape output_shape;
    /** In which to refuse it. */
    detail::Dialect dialect;
};

/** Refuses options that the operation does not take. */
Call translate(const Layer &layer);

/** Checks the call as the library's validate() does, and throws if it is refused. */
detail::Job describe(const Call &call);
/** The same on these tensors in place of its own. */
detail::Job describe(const Call &call, const detail::Infos &infos);
} // namespace clfold::tool
