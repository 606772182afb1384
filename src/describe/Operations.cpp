#include "src/describe/Operations.h"

#include "src/core/Require.h"

namespace clfold::detail
{
const std::vector<Operation> &reductions()
{
    using Op = ReductionOperation;
    // Never destroyed, so that static function objects can use it at exit.
    static const auto *const table = new std::vector<Operation>{
        {Op::SUM, "sum", Result::Total, Channels::Apart, 2, 1},
        {Op::MEAN_SUM, "mean", Result::Average, Channels::Apart, 2, 1},
        {Op::PROD, "prod", Result::Magnitude, Channels::Refused, 4, 1},
        {Op::MIN, "min", Result::Element, Channels::Refused, 1, 1},
        {Op::MAX, "max", Result::Element, Channels::Refused, 1, 1},
        {Op::SUM_SQUARE, "sum_square", Result::Magnitude, Channels::Refused, 2, 1},
        {Op::ARG_IDX_MIN, "argmin", Result::Index, Channels::Refused, 2, 2},
        {Op::ARG_IDX_MAX, "argmax", Result::Index, Channels::Refused, 2, 2},
        {Op::L1, "l1", Result::Total, Channels::Pooled, 2, 1},
        {Op::L2, "l2", Result::Real, Channels::Pooled, 3, 0},
        {Op::ABS_MAX, "abs_max", Result::Absolute, Channels::Refused, 1, 1},
        {Op::ARG_IDX_ABS_MAX, "arg_abs_max", Result::Index, Channels::Paired, 2, 2},
        {Op::LOG_SUM, "log_sum", Result::Real, Channels::Refused, 2, 0},
        {Op::LOG_SUM_EXP, "logsumexp", Result::Real, Channels::Refused, 3, 0},
        {Op::VARIANCE, "variance", Result::Real, Channels::Refused, 6, 0},
    };
    return *table;
}

const std::vector<Operation> &pairs()
{
    using Op = ReductionOperation;
    static const auto *const table = new std::vector<Operation>{
        {Op::MIN_MAX, "min_max", Result::Element, Channels::Refused, 2, 2, {{Op::MIN, Op::MAX}}},
        {Op::MIN_WITH_INDEX, "min_with_index", Result::Element, Channels::Refused, 2, 2, {{Op::MIN, Op::ARG_IDX_MIN}}},
        {Op::MAX_WITH_INDEX, "max_with_index", Result::Element, Channels::Refused, 2, 2, {{Op::MAX, Op::ARG_IDX_MAX}}},
        {Op::MEAN_VARIANCE, "mean_variance", Result::Average, Channels::Refused, 2, 1, {{Op::MEAN_SUM, Op::VARIANCE}}},
    };
    return *table;
}

const Operation &operation_of(ReductionOperation id)
{
    for (const Operation &operation : id < ReductionOperation::MIN_MAX ? reductions() : pairs())
        if (operation.id == id)
            return operation;
    refuse(static_cast<int>(id), " is not a ReductionOperation");
}
} // namespace clfold::detail
