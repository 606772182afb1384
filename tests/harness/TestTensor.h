#pragma once

#include "arm_compute/runtime/CL/CLTensor.h"
#include "tests/harness/Suite.h"
#include "tests/reference/Elements.h"

namespace clfold::validation
{
using reference::inf;
using reference::not_a_number;
using reference::Real;

/** How a tensor lies in its buffer. */
struct View
{
    size_t offset = 0;        ///< Elements before the first.
    size_t element_step = 1;  ///< Between neighbours of the innermost dimension.
    size_t row_gap = 0;       ///< Unused elements after each innermost row.
    size_t plane_gap = 0;     ///< And after each of the larger blocks.
    bool reversed = false;    ///< Dimension 0 is the outermost in memory.
    size_t trailing_gap = 16; ///< After the last element.
};

TensorInfo viewed(const TensorInfo &dense, const View &view);

/** A tensor on the device and its copy on the host. Every byte starts as poison: NaN in the float types. */
class TestTensor : public CLTensor
{
public:
    /** Skips the case if the device cannot compute in the type. */
    explicit TestTensor(const TensorInfo &info);

    /** Gives each channel of each element, in order, the next of @p values. */
    void fill(const std::function<Real()> &values);
    void fill(const std::vector<Real> &values);

    /** Goes with an input from its @p largest lengths to these, wherever it does not broadcast. */
    void follow_lengths(const TensorShape &largest, const TensorShape &lengths, bool packed);

    /** Fetches the device's bytes, and fails the test if any changed outside the elements that @p window covers. */
    void fetch(const Window &window);
    void fetch();
    void expect_unchanged();

    /** The host's copy, as of the last fill() or fetch(). */
    reference::Tensor on_host() const;
    /** The same, but later ones do not change it. */
    reference::Tensor snapshot() const;
    std::vector<Real> values() const;
    const std::vector<uint8_t> &bytes() const { return _bytes; }

private:
    void upload();
    template <typename Visit>
    void for_each_channel(Visit visit) const;

    TensorInfo _at_first;
    std::vector<uint8_t> _bytes;
};

/** Gives the tensors, the input first and nulls allowed, each of the shapes in turn: with their pitch, and packed.
 *  Calls @p check each time, and fails the test if any program is built. */
void at_each_shape(const std::vector<TensorShape> &shapes, const std::vector<TestTensor *> &tensors,
                   const std::function<void()> &check);

Real uniform(Random &random, double low, double high);
/** Each value as often as its count says. */
std::vector<Real> runs(std::initializer_list<std::pair<size_t, Real>> counts_and_values);
std::vector<Real> repeated(const std::vector<Real> &values, size_t length);

/** Fails the test unless each value is as expected, NaN included, or within that relative tolerance. */
void expect_close(const std::vector<Real> &got, const std::vector<Real> &expected, Real tolerance);

/** Fails the test, with the first mismatch, unless all that was compared is right. */
void expect_right(const reference::Verdict &verdict);

/** The message of what @p call throws; empty if it does not. */
std::string error_of(const std::function<void()> &call);

#define CHECK_ERROR(call, words)                                                                                       \
    do                                                                                                                 \
    {                                                                                                                  \
        const std::string message = error_of([&] { call; });                                                           \
        CHECK_MESSAGE(message.find(words) != std::string::npos, "the error was: " << message);                         \
    } while (false)
} // namespace clfold::validation
