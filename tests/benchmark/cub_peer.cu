// CUB's whole and segmented reductions and scans, for peers.py. Each function is named for its operation and its type.

#include <cub/cub.cuh>
#include <cuda_fp16.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace
{
struct RowStart
{
    int length;
    __host__ __device__ int operator()(int row) const { return row * length; }
};

/** More than any call here asks for. */
constexpr size_t scratch_bytes = 64 << 20;

void *scratch()
{
    static void *memory = nullptr;
    if (memory == nullptr)
        cudaMalloc(&memory, scratch_bytes);
    return memory;
}

auto row_starts(int length)
{
    return thrust::make_transform_iterator(thrust::counting_iterator<int>(0), RowStart{length});
}

template <typename Input, typename Total, typename Combine>
int reduce(Input x, Total *y, int rows, int length, Combine combine, Total identity)
{
    size_t bytes = scratch_bytes;
    if (rows == 1)
        return cub::DeviceReduce::Reduce(scratch(), bytes, x, y, length, combine, identity);
    return cub::DeviceSegmentedReduce::Reduce(scratch(), bytes, x, y, rows, row_starts(length), row_starts(length) + 1,
                                              combine, identity);
}

struct RowOf
{
    int length;
    __host__ __device__ int operator()(int index) const { return index / length; }
};

template <typename T>
int scan(const T *x, T *y, int rows, int length)
{
    size_t bytes = scratch_bytes;
    if (rows == 1)
        return cub::DeviceScan::InclusiveSum(scratch(), bytes, x, y, length);
    const auto keys = thrust::make_transform_iterator(thrust::counting_iterator<int>(0), RowOf{length});
    return cub::DeviceScan::InclusiveSumByKey(scratch(), bytes, keys, x, y, rows * length);
}

struct Widen
{
    __host__ __device__ float operator()(__half x) const { return __half2float(x); }
};
} // namespace

extern "C" int sum_f32(const float *x, float *y, int rows, int length)
{
    return reduce(x, y, rows, length, cuda::std::plus<>(), 0.0F);
}

extern "C" int sum_f16(const __half *x, float *y, int rows, int length)
{
    return reduce(thrust::make_transform_iterator(x, Widen()), y, rows, length, cuda::std::plus<>(), 0.0F);
}

extern "C" int sum_s32(const int *x, int *y, int rows, int length)
{
    return reduce(x, y, rows, length, cuda::std::plus<>(), 0);
}

extern "C" int prod_f32(const float *x, float *y, int rows, int length)
{
    return reduce(x, y, rows, length, cuda::std::multiplies<>(), 1.0F);
}

extern "C" int max_qasymm8(const unsigned char *x, unsigned char *y, int rows, int length)
{
    return reduce(x, y, rows, length, cuda::maximum<>(), static_cast<unsigned char>(0));
}

extern "C" int argmax_f32(const float *x, cub::KeyValuePair<int, float> *y, int rows, int length)
{
    size_t bytes = scratch_bytes;
    return cub::DeviceSegmentedReduce::ArgMax(scratch(), bytes, x, y, rows, row_starts(length), row_starts(length) + 1);
}

extern "C" int cumsum_f32(const float *x, float *y, int rows, int length)
{
    return scan(x, y, rows, length);
}

extern "C" int cumsum_s32(const int *x, int *y, int rows, int length)
{
    return scan(x, y, rows, length);
}
