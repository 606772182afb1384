#pragma once

namespace clfold
{
/** From the innermost dimension, NCHW is (width, height, channels, batch), and NHWC (channels, width, height, batch).
 */
enum class DataLayout
{
    UNKNOWN,
    NCHW,
    NHWC
};

enum class DataLayoutDimension
{
    CHANNEL,
    HEIGHT,
    WIDTH,
    DEPTH,
    BATCHES
};
} // namespace clfold
