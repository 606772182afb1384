// A running sum whose error does not grow with the number of terms.

#ifdef INTEGER
typedef sum_t total_t;
#define total_of(x) (x)
#define total_value(total) (total)
#define total_add(total, x) ((total) + (x))
#define total_merge(a, b) ((a) + (b))
#else
// Kahan's compensated sum: what each addition rounds away is carried into the next.
typedef struct
{
    sum_t sum, carry;
} total_t;

INLINE total_t total_of(sum_t x)
{
    const total_t total = {x, 0};
    return total;
}

INLINE sum_t total_value(total_t total)
{
    return total.sum + total.carry;
}

INLINE total_t total_add(total_t total, sum_t x)
{
    const sum_t term = x + total.carry;
    const sum_t sum = total.sum + term;
    const sum_t lost = term - (sum - total.sum);
    total.sum = sum;
    total.carry = isfinite(lost) ? lost : 0; // else an infinite sum would turn into NaN
    return total;
}

INLINE total_t total_times(total_t total, sum_t factor)
{
    total.sum *= factor;
    total.carry *= factor;
    return total;
}

INLINE total_t total_merge(total_t a, total_t b)
{
    a.carry += b.carry;
    return total_add(a, b.sum);
}
#endif
