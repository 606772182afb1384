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
INLINE long input_byte(uint word, uint i, int added)
{
    int byte;
    if (INPUT_TYPE & SIGNED)
        __asm__("dp4a.s32.s32 %0, %1, %2, %3;" : "=r"(byte) : "r"(word), "r"(1 << 8 * i), "r"(added));
    else
        __asm__("dp4a.u32.u32 %0, %1, %2, %3;" : "=r"(byte) : "r"(word), "r"(1 << 8 * i), "r"(added));
    return byte;
}

// Four whole numbers, saturated to the output's bytes. The assembler makes two instructions of these six, and neither
// needs the slow unit that exponentials do.
INLINE uint four_bytes(const float *wholes)
{
    int n[4];
    uint word = 0;
    UNROLLED (i, 4)
        __asm__("cvt.rni.s32.f32 %0, %1;" : "=r"(n[i]) : "f"(wholes[i]));
    UNROLLED (i, 2)
        if (OUTPUT_TYPE & SIGNED)
            __asm__("cvt.pack.sat.s8.s32.b32 %0, %1, %2, %0;" : "+r"(word) : "r"(n[3 - 2 * i]), "r"(n[2 - 2 * i]));
        else
            __asm__("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %0;" : "+r"(word) : "r"(n[3 - 2 * i]), "r"(n[2 - 2 * i]));
    return word;
}

// The cache drops what these two touch first, and so keeps what is still to be read again.
INLINE uint4 load_passing(global const uchar *from)
{
    uint4 to;
    __asm__ volatile("ld.global.cs.v4.u32 {%0, %1, %2, %3}, [%4];"
                     : "=r"(to.x), "=r"(to.y), "=r"(to.z), "=r"(to.w)
                     : "l"(from)
                     : "memory");
    return to;
}

INLINE void store_passing(global uchar *to, uint4 from)
{
    __asm__ volatile("st.global.cs.v4.u32 [%0], {%1, %2, %3, %4};" ::"l"(to), "r"(from.x), "r"(from.y), "r"(from.z),
                     "r"(from.w)
                     : "memory");
}

// Within 2^-22, or that share of a result above 1.
INLINE float quick_log(float x)
{
    __asm__("lg2.approx.f32 %0, %0;" : "+f"(x));
    return x * M_LN2_F;
}

INLINE uint word_within(uint low, uint high, uint shift)
{
    uint word;
    __asm__("shf.r.wrap.b32 %0, %1, %2, %3;" : "=r"(word) : "r"(low), "r"(high), "r"(shift));
    return word;
}
