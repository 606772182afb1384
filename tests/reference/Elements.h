#pragma once

#include "arm_compute/core/TensorInfo.h"

#include <bitset>
#include <functional>
#include <limits>
#include <optional>
#include <utility>

/** Plain host loops that say what each operation should give. They share no code with the engine. */
namespace clfold::reference
{
/** Holds every element exactly, S64 too. */
using Real = long double;
inline constexpr Real inf = std::numeric_limits<Real>::infinity();
inline constexpr Real not_a_number = std::numeric_limits<Real>::quiet_NaN();

/** A sum in blocks. A plain one of 10^8 like terms drifts by more than a double's result may. */
class Total
{
public:
    void operator+=(Real term)
    {
        _recent += term;
        if (++_terms % 4096 == 0)
            _earlier += std::exchange(_recent, 0);
    }
    operator Real() const { return _earlier + _recent; }

private:
    Real _earlier = 0;
    Real _recent = 0;
    uint64_t _terms = 0;
};

/** A stored element as a number; for a quantized type, its code. */
Real read_element(const void *address, DataType type);
/** Stores the nearest value that the type has, saturating integers. */
void write_element(void *address, DataType type, Real value);
Real round_to_type(Real value, DataType type);
/** An integer in two's complement. */
uint64_t low_bits(Real whole);

/** A tensor that is read by the byte offset of an element, wherever the data are. */
struct Tensor
{
    TensorInfo info;
    std::function<Real(size_t)> stored;

    Real scale() const;
    Real zero() const;
    /** The real number that an element stands for. */
    Real value(size_t offset) const { return (stored(offset) - zero()) * scale(); }
};

using AxisSet = std::bitset<MAX_DIMS>;
AxisSet axis_set(const Coordinates &axes, const TensorInfo &input);

/** The byte offset of the n-th position among @p axes, counted with dimension 0 fastest. */
size_t offset_among(const TensorInfo &info, AxisSet axes, uint64_t n);
uint64_t count_among(const TensorInfo &info, AxisSet axes);

/** Calls @p visit with the byte offset of each position among @p axes, in order. */
template <typename Visit>
void for_each_offset(const TensorInfo &info, AxisSet axes, size_t start, Visit visit)
{
    size_t inner = 0;
    while (inner + 1 < MAX_DIMS && !axes[inner])
        ++inner;
    const size_t length = axes[inner] ? info.dimension(inner) : 1;
    const size_t stride = info.strides_in_bytes()[inner];
    axes.reset(inner);
    for (uint64_t line = 0, lines = count_among(info, axes); line < lines; ++line)
        for (size_t n = 0, offset = start + offset_among(info, axes, line); n < length; ++n, offset += stride)
            visit(offset);
}

/** The right result, and how far from it the promised accuracy lets one be before it is rounded to the output. */
struct Expectation
{
    Real value = 0;
    Real tolerance = 0;
};

/** Is told what the element at a byte offset of an output should be: in codes, if that is quantized. */
using Expect = std::function<void(const Tensor &output, size_t offset, Expectation expected)>;

/** The outcome of comparing outputs with their expectations. */
struct Verdict
{
    uint64_t checked = 0;
    uint64_t wrong = 0;
    /** The largest |got - expected| / (1 + |expected|), in stored values. */
    double max_error = 0;
    std::string first_mismatch;

    void compare(const Tensor &output, size_t offset, Expectation expected);
    Expect comparing()
    {
        return [this](const Tensor &output, size_t offset, Expectation expected) { compare(output, offset, expected); };
    }
};
} // namespace clfold::reference
