// A total that goes on past the range of real_t, in the same two words and at no cost until it does. It then counts in
// LARGE_UNIT, and keeps the leading bits of its carry inside a NaN, so that add_in_range() fails from then on.

#include "total.cl"

#define LARGE_UNIT ((real_t)0x1p64f)
#define NAN_BITS (8 * sizeof(real_t) + 2 - REAL_LIMIT(MANT_DIG)) // the sign, the exponent and the quiet bit

#define is_large(total) is_nan((total)->carry)
#define unit_of(total) (is_large(total) ? LARGE_UNIT : 1)
#define total_units(total) ((total)->sum + (is_large(total) ? large_carry(total) : (total)->carry))
#define large_carry(total) as_real((unsigned_bits_t)bits_of((total)->carry) << NAN_BITS)

// Leaves the total as it is, and returns false, unless it stays finite.
INLINE bool add_in_range(total_t *total, real_t x)
{
    const real_t term = x + total->carry, sum = total->sum + term, lost = term - (sum - total->sum);
    if (!(fabs(lost) < INFINITY))
        return false;
    total->sum = sum;
    total->carry = lost;
    return true;
}

INLINE void add_large(total_t *total, real_t units)
{
    const bool large = is_large(total);
    total->sum *= large ? 1 : 1 / LARGE_UNIT;
    total->carry = large ? large_carry(total) : 0;
    add_term(total, units);
    total->carry = as_real((unsigned_bits_t)bits_of(total->carry) >> NAN_BITS | ~(~(unsigned_bits_t)0 >> NAN_BITS));
}

INLINE void add_any_total(total_t *total, const total_t *other)
{
    if (!add_in_range(total, total_value(other)))
        add_large(total, total_units(other) * (is_large(other) ? 1 : 1 / LARGE_UNIT));
}
