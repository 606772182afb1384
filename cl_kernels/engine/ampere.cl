// Instructions that NVIDIA's GPUs have from Ampere on, and that their compiler does not find. Their users have
// portable forms too, which give the same results but for the bits of a NaN.

// One instruction in place of eleven, which were a fifth of a layer's.
INLINE uint bfloat16_pair(float low, float high)
{
    uint pair;
    __asm__("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(high), "f"(low));
    return pair;
}

INLINE uint half_pair(float low, float high)
{
    uint pair;
    __asm__("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(high), "f"(low));
    return pair;
}

// These keep a NaN, and take -0 to be below +0.
INLINE float ordered_max(float a, float b)
{
    __asm__("max.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
    return a;
}

INLINE float ordered_min(float a, float b)
{
    __asm__("min.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
    return a;
}

// A dot product with a unit vector, which leaves the busy integer unit free.
INLINE long input_byte(uint word, uint i)
{
    int byte;
    if (INPUT_TYPE & SIGNED)
        __asm__("dp4a.s32.s32 %0, %1, %2, 0;" : "=r"(byte) : "r"(word), "r"(1 << 8 * i));
    else
        __asm__("dp4a.u32.u32 %0, %1, %2, 0;" : "=r"(byte) : "r"(word), "r"(1 << 8 * i));
    return byte;
}

INLINE uint word_within(uint low, uint high, uint shift)
{
    uint word;
    __asm__("shf.r.wrap.b32 %0, %1, %2, %3;" : "=r"(word) : "r"(low), "r"(high), "r"(shift));
    return word;
}
