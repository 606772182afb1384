#pragma once

#include "arm_compute/runtime/CL/CLTensor.h"
#include "tests/reference/Elements.h"

namespace clfold::tool
{
/** Data that the device writes and the host recomputes, both from a hash of the element's index. */
class Pattern
{
public:
    enum class Range
    {
        Signed,   ///< Floats of magnitude 1/16 to 1, more of them positive; any byte; integers within +-2^15.
        Positive, ///< Their magnitudes.
        NearOne   ///< For products.
    };

    Pattern(DataType type, Range range, uint64_t seed);

    /** S32 values from 0 to past @p length, but below twice that. */
    static Pattern lengths(size_t length);

    void fill(CLTensor &tensor) const;
    /** The tensor that fill() makes, with no copy of it. */
    reference::Tensor on_host(const TensorInfo &info) const;

private:
    uint64_t bits(uint64_t index) const;

    DataType _type;
    uint64_t _seed;
    uint64_t _base = 0;
    uint64_t _span = 256; ///< A power of two.
    uint64_t _sign = 0;
};

/** A kernel of cl_kernels/tool/bench.cl. */
cl::Kernel bench_kernel(const char *name);
} // namespace clfold::tool
