// How the tuner fills its scratch tensors of INPUT_TYPE, and compares the results of two plans.

#include "../engine/formats.cl"

// Values that do not cancel; for a product, 1 and -1.
kernel void fill(global uchar *data, ulong count, uint seed, uint for_product)
{
    const ulong n = get_global_id(0);
    uint hash = ((uint)n + seed) * 0x9e3779b9;
    hash = (hash ^ hash >> 15) * 0x85ebca6b >> 24;
    const real_t value = for_product ? (hash & 1 ? 1 : -1) : INPUT_TYPE & FLOATING ? 0.25f + hash / 128.0f : hash / 2;
    if (n < count)
        store_bits(SIZE_OF(INPUT_TYPE), data + n * SIZE_OF(INPUT_TYPE), real_to(INPUT_TYPE & ~QUANTIZED, value));
}

// Plans add in different orders, so floats may differ by twice the promised error, and codes by one.
kernel void compare(global const uchar *got, ulong count, global const uchar *expected, global uint *differs,
                    float floor)
{
    const ulong n = get_global_id(0), size = SIZE_OF(INPUT_TYPE);
    if (n >= count)
        return;
    const ulong a = load_bits(size, got + n * size), b = load_bits(size, expected + n * size);
    const real_t x = real_from(INPUT_TYPE, a), y = real_from(INPUT_TYPE, b);
    const real_t allowed = INPUT_TYPE & QUANTIZED ? 1 : (fabs(y) + floor) * (size == 2 ? 0x1p-7f : 2e-5f);
    const bool neighbours = (size == 2) & (abs_diff(a, b) == 1);
    if (a != b && !neighbours && !(((INPUT_TYPE & (FLOATING | QUANTIZED)) != 0) & (fabs(x - y) <= allowed)))
        *differs = 1;
}
