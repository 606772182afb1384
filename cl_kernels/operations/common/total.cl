// A running sum whose error does not grow with the number of terms.

#include "../../engine/chunk.cl"

// What a chunk's sum starts from. Adding -0 changes no number, so the compiler can leave that out.
#define NOTHING (-0.0f)

// Kahan's compensated sum: what each addition rounds away is carried into the next.
typedef struct
{
    real_t sum, carry;
} total_t;

INLINE void clear_total(total_t *total)
{
    total->sum = total->carry = 0;
}

INLINE real_t total_value(const total_t *total)
{
    return total->sum + total->carry;
}

INLINE void add_term(total_t *total, real_t x)
{
    const real_t term = x + total->carry;
    const real_t sum = total->sum + term;
    const real_t lost = term - (sum - total->sum);
    total->sum = sum;
    total->carry = fabs(lost) < INFINITY ? lost : 0; // else an infinite sum would turn into NaN
}

INLINE void add_total(total_t *total, const total_t *other, real_t factor)
{
    total->carry += other->carry * factor;
    add_term(total, other->sum * factor);
}

INLINE void multiply_total(total_t *total, real_t factor)
{
    total->sum *= factor;
    total->carry *= factor;
}
