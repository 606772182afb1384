#include "src/plan/Operations.h"

#include "src/core/Require.h"

namespace clfold::detail
{
const std::vector<Operation> &operations()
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
    };
    return *table;
}

const Operation &operation_of(ReductionOperation id)
{
    for (const Operation &operation : operations())
        if (operation.id == id)
            return operation;
    refuse(static_cast<int>(id), " is not a ReductionOperation");
}
} // namespace clfold::detail
