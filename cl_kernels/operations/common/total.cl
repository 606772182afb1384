// A running sum whose error does not grow with the number of terms.

#include "../../engine/chunk.cl"

// What a chunk's sum starts from. Adding -0 changes no number, so the compiler can leave that out.
#define NOTHING ((sum_t)-0.0f)

#if EXACT
typedef sum_t total_t;
#define clear_total(total) (*(total) = 0)
#define total_value(total) (*(total))
#define add_term(total, x) (*(total) += (x))
#define add_total(total, other, factor) (*(total) += *(other))
#else
// Kahan's compensated sum: what each addition rounds away is carried into the next.
typedef struct
{
    sum_t sum, carry;
} total_t;

INLINE void clear_total(total_t *total)
{
    total->sum = total->carry = 0;
}

INLINE sum_t total_value(const total_t *total)
{
    return total->sum + total->carry;
}

INLINE void add_term(total_t *total, sum_t x)
{
    const sum_t term = x + total->carry;
    const sum_t sum = total->sum + term;
    const sum_t lost = term - (sum - total->sum);
    total->sum = sum;
    total->carry = fabs(lost) < INFINITY ? lost : 0; // else an infinite sum would turn into NaN
}

INLINE void add_total(total_t *total, const total_t *other, sum_t factor)
{
    total->carry += other->carry * factor;
    add_term(total, other->sum * factor);
}

INLINE void multiply_total(total_t *total, sum_t factor)
{
    total->sum *= factor;
    total->carry *= factor;
}
#endif
