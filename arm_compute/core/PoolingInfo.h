#pragma once

#include "arm_compute/core/Coordinates.h"
#include "arm_compute/core/DataLayout.h"

#include <utility>

namespace clfold
{
enum class PoolingType
{
    MAX,
    AVG,
    L2 ///< The root of the mean square.
};

/** What CLPool computes, as ONNX's MaxPool and AveragePool do. Each list has a value for each of the axes. */
struct PoolInfo
{
    PoolingType type = PoolingType::MAX;
    /** One to three, each in [-rank, 6). None means the width and the height of the input's layout. */
    Coordinates axes{};
    Dimensions<size_t> window{};
    /** None means 1 for each. */
    Dimensions<size_t> stride{};
    /** None means 0 for each. */
    Dimensions<size_t> pad_before{};
    Dimensions<size_t> pad_after{};
    /** None means 1 for each. */
    Dimensions<size_t> dilation{};
    /** Whether a last window may overhang the padding. One that would start past the input is dropped. */
    bool ceil = false;
    /** Whether an average counts the padding, as zeros. It never counts an overhang. */
    bool count_padding = false;
};

enum class DimensionRoundingType
{
    FLOOR,
    CEIL
};

struct Size2D
{
    constexpr Size2D() = default;
    constexpr Size2D(size_t across, size_t down) : width(across), height(down) {}

    size_t width = 0;
    size_t height = 0;
};

class PadStrideInfo
{
public:
    constexpr PadStrideInfo(unsigned int stride_x = 1, unsigned int stride_y = 1, unsigned int pad_x = 0,
                            unsigned int pad_y = 0, DimensionRoundingType round = DimensionRoundingType::FLOOR)
        : PadStrideInfo(stride_x, stride_y, pad_x, pad_x, pad_y, pad_y, round)
    {}
    constexpr PadStrideInfo(unsigned int stride_x, unsigned int stride_y, unsigned int left, unsigned int right,
                            unsigned int top, unsigned int bottom, DimensionRoundingType round)
        : _stride(stride_x, stride_y), _left(left), _right(right), _top(top), _bottom(bottom), _round(round)
    {}

    /** Along x, and along y. */
    constexpr std::pair<unsigned int, unsigned int> stride() const { return _stride; }
    /** The left and the top. */
    constexpr std::pair<unsigned int, unsigned int> pad() const { return {_left, _top}; }
    constexpr unsigned int pad_left() const { return _left; }
    constexpr unsigned int pad_right() const { return _right; }
    constexpr unsigned int pad_top() const { return _top; }
    constexpr unsigned int pad_bottom() const { return _bottom; }
    constexpr DimensionRoundingType round() const { return _round; }

private:
    std::pair<unsigned int, unsigned int> _stride;
    unsigned int _left;
    unsigned int _right;
    unsigned int _top;
    unsigned int _bottom;
    DimensionRoundingType _round;
};

/** What CLPoolingLayer computes. */
struct PoolingLayerInfo
{
    PoolingLayerInfo() = default;
    /** Over the whole of each plane. */
    explicit PoolingLayerInfo(PoolingType type, DataLayout layout)
        : pool_type(type), data_layout(layout), is_global_pooling(true)
    {}
    explicit PoolingLayerInfo(PoolingType type, unsigned int size, DataLayout layout, PadStrideInfo pad_stride = {},
                              bool excludes_padding = false, bool mixed_precision = false, bool inf_as_limit = true,
                              bool kernel_indices = false)
        : PoolingLayerInfo(type, Size2D(size, size), layout, pad_stride, excludes_padding, mixed_precision,
                           inf_as_limit, kernel_indices)
    {}
    explicit PoolingLayerInfo(PoolingType type, Size2D size, DataLayout layout, PadStrideInfo pad_stride = {},
                              bool excludes_padding = false, bool mixed_precision = false, bool inf_as_limit = true,
                              bool kernel_indices = false)
        : pool_type(type), pool_size(size), data_layout(layout), pad_stride_info(pad_stride),
          exclude_padding(excludes_padding), fp_mixed_precision(mixed_precision), use_inf_as_limit(inf_as_limit),
          use_kernel_indices(kernel_indices)
    {}

    PoolingType pool_type = PoolingType::MAX;
    Size2D pool_size;
    /** UNKNOWN means the input's. */
    DataLayout data_layout = DataLayout::UNKNOWN;
    PadStrideInfo pad_stride_info;
    bool exclude_padding = false;
    bool is_global_pooling = false;
    /** F16 is added up in F32 either way. */
    bool fp_mixed_precision = false;
    /** If false, a maximum is at least the lowest finite number. */
    bool use_inf_as_limit = true;
    /** Whether an index counts within its window, row by row, and not within its batch item. */
    bool use_kernel_indices = false;
};
} // namespace clfold
