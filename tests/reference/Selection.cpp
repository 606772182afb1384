#include "tests/reference/Selection.h"

#include <cfloat>
#include <cmath>
#include <queue>

namespace clfold::reference
{
namespace
{
/** The n-th row of a tensor, along an axis. */
class Row
{
public:
    Row(const Tensor &tensor, AxisSet axis, uint64_t n)
        : _first(tensor.info.offset_first_element_in_bytes() + offset_among(tensor.info, ~axis, n)),
          _length(count_among(tensor.info, axis)), _stride(offset_among(tensor.info, axis, 1))
    {}

    uint64_t length() const { return _length; }
    size_t offset(uint64_t index) const { return _first + static_cast<size_t>(index) * _stride; }

private:
    size_t _first;
    uint64_t _length;
    size_t _stride;
};

struct Element
{
    Real value;
    uint64_t index;
};

bool is_larger(Real a, Real b)
{
    return a > b || (std::isnan(a) && !std::isnan(b));
}

std::vector<Element> best_of(const Tensor &input, const Row &row, uint64_t k, bool smallest)
{
    const auto is_better = [&](const Element &a, const Element &b) {
        if (is_larger(a.value, b.value) || is_larger(b.value, a.value))
            return is_larger(a.value, b.value) != smallest;
        return a.index < b.index;
    };
    std::priority_queue<Element, std::vector<Element>, decltype(is_better)> worst_first(is_better);
    for (uint64_t index = 0; index < row.length() && k > 0; ++index)
    {
        const Element element{input.stored(row.offset(index)), index};
        if (worst_first.size() < k || is_better(element, worst_first.top()))
            worst_first.push(element);
        if (worst_first.size() > k)
            worst_first.pop();
    }
    std::vector<Element> best(worst_first.size());
    for (size_t rank = best.size(); rank-- > 0; worst_first.pop())
        best[rank] = worst_first.top();
    return best;
}

Real total_of(const std::vector<Element> &weights)
{
    Real total = 0;
    for (const Element &weight : weights)
        total += weight.value;
    return total;
}

/** The @p weights are best first. */
uint64_t drawn(std::vector<Element> weights, Real top_p, Real uniform)
{
    const Real wanted = top_p * total_of(weights);
    size_t kept = 1;
    for (Real sum = weights[0].value; kept < weights.size() && (sum < wanted || top_p == 1); ++kept)
        sum += weights[kept].value;
    weights.resize(kept);
    std::sort(weights.begin(), weights.end(), [](const Element &a, const Element &b) { return a.index < b.index; });
    const Real passed = uniform * total_of(weights);
    Real sum = 0;
    for (const Element &weight : weights)
        if ((sum += weight.value) > passed)
            return weight.index;
    return weights.back().index;
}
} // namespace

void check_top_k(const TopKInfo &info, const Tensor &input, const Tensor &values, const Tensor &indices, uint64_t n,
                 const Expect &expect)
{
    const AxisSet axis = axis_set(Coordinates(info.axis), input.info);
    const std::vector<Element> best = best_of(input, Row(input, axis, n), info.k, info.smallest);
    const Row value_row(values, axis, n);
    const Row index_row(indices, axis, n);
    for (size_t rank = 0; rank < best.size(); ++rank)
    {
        expect(values, value_row.offset(rank), {best[rank].value, 0});
        expect(indices, index_row.offset(rank), {static_cast<Real>(best[rank].index), 0});
    }
}

void check_cumsum(const CumSumInfo &info, const Tensor &input, const Tensor &output, uint64_t n, uint64_t step,
                  const Expect &expect)
{
    const AxisSet axis = axis_set(Coordinates(info.axis), input.info);
    const Row from(input, axis, n);
    const Row to(output, axis, n);
    const DataType type = output.info.data_type();
    const bool precise = input.info.data_type() == DataType::F64 || type == DataType::F64;
    Total sum;
    Real magnitudes = 0;
    uint64_t whole = 0;
    for (uint64_t done = 0; done < from.length(); ++done)
    {
        const uint64_t index = info.reverse ? from.length() - 1 - done : done;
        const auto add = [&] {
            const Real x = input.stored(from.offset(index));
            sum += x;
            magnitudes += std::abs(x);
            whole += is_data_type_float(type) ? 0 : low_bits(x);
        };
        if (!info.exclusive)
            add();
        const bool wanted = done % step == 0 || done + 1 == from.length();
        if (wanted && !is_data_type_float(type)) // 32 bits wrap, and fewer saturate
            expect(output, to.offset(index),
                   {read_element(&whole, data_size_from_type(type) >= 4 ? type : DataType::S64), 0});
        else if (wanted)
            expect(output, to.offset(index), {sum, magnitudes * (precise ? 1e-13L : 1e-5L)});
        if (info.exclusive)
            add();
    }
}

void check_sample(const SampleInfo &info, const Tensor &input, const Tensor &uniform, const Tensor &output, uint64_t n,
                  const Expect &expect)
{
    const Row row(input, axis_set(Coordinates(info.axis), input.info), n);
    const size_t place = Row(output, {}, n).offset(0);
    std::vector<Element> best = best_of(input, row, info.k == 0 ? row.length() : info.k, false);
    const Real top = best[0].value;
    if (info.temperature == 0 || !std::isfinite(top))
        return expect(output, place, {static_cast<Real>(best[0].index), 0});
    while (best.back().value == -inf)
        best.pop_back();
    for (Element &element : best)
        element.value = std::max(std::exp((element.value - top) * input.scale() / info.temperature), LDBL_MIN);

    // Probabilities have a softmax's accuracy, so a share that close to p or to the uniform number may fall either way.
    const Real number = uniform.stored(Row(uniform, {}, n).offset(0));
    uint64_t low = UINT64_MAX;
    uint64_t high = 0;
    for (const Real p_error : {-1e-5L, 1e-5L})
        for (const Real error : {-1e-5L, 1e-5L})
        {
            const uint64_t index = drawn(best, info.top_p == 1 ? 1 : info.top_p * (1 + p_error), number * (1 + error));
            low = std::min(low, index);
            high = std::max(high, index);
        }
    expect(output, place, {static_cast<Real>(low + high) / 2, static_cast<Real>(high - low) / 2});
}
} // namespace clfold::reference
