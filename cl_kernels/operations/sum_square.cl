#define TERM(x) ((sum_t)(x) * (sum_t)(x))
#include "common/summation.cl"

INLINE result_t finish(state_t state, index_t count)
{
    return as_result(total_value(state));
}
