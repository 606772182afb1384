#define TERM(x) (sum_t)(x)
#include "common/summation.cl"

INLINE result_t finish(state_t state, index_t count)
{
    return quotient(total_value(state), count);
}
