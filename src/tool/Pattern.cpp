#include "src/tool/Pattern.h"

#include "src/core/Rounding.h"

namespace clfold::tool
{
namespace
{
uint64_t bits_of(DataType type, reference::Real value)
{
    uint64_t bits = 0;
    reference::write_element(&bits, type, value);
    return bits;
}
} // namespace

Pattern::Pattern(DataType type, Range range, uint64_t seed) : _type(type), _seed(seed << 40U)
{
    // The bit patterns of floats rise with their magnitude, so a range of either is a range of the other.
    if (is_data_type_float(type) && range == Range::NearOne)
    {
        _span = (bits_of(type, 2) - bits_of(type, 1)) / 32;
        _base = bits_of(type, 1) - _span * 586 / 1000; // steps below 1 are half as long; this evens the product out
    }
    else if (is_data_type_float(type))
    {
        _base = bits_of(type, 0.0625);
        _span = bits_of(type, 1) - _base;
        _sign = range == Range::Signed ? bits_of(type, -1) ^ bits_of(type, 1) : 0;
    }
    else if (data_size_from_type(type) > 1)
    {
        _span = uint64_t{1} << 16U;
        _base = range == Range::Signed ? -(_span / 2) : 1;
    }
}

Pattern Pattern::lengths(size_t length)
{
    Pattern pattern(DataType::S32, Range::Positive, 1);
    pattern._base = 0;
    pattern._span = detail::power_of_two_above(std::min<size_t>(length, INT32_MAX) + 1);
    return pattern;
}

void Pattern::fill(CLTensor &tensor) const
{
    const size_t size = data_size_from_type(_type);
    const size_t count = tensor.info()->total_size() / size;
    constexpr size_t round = 1024;
    cl::EnqueueArgs launch(CLScheduler::get().queue(), cl::NDRange((count / round + 1) * round));
    cl::KernelFunctor<cl::Buffer, cl_ulong, cl_uint, cl_ulong, cl_ulong, cl_ulong, cl_ulong>(bench_kernel("fill"))(
        launch, tensor.cl_buffer(), count, static_cast<cl_uint>(size), _seed, _base, _span, _sign);
}

reference::Tensor Pattern::on_host(const TensorInfo &info) const
{
    const auto size_bits = static_cast<unsigned>(__builtin_ctzl(data_size_from_type(_type)));
    const auto stored = [pattern = *this, size_bits](size_t offset) {
        const uint64_t element = pattern.bits(offset >> size_bits);
        return reference::read_element(&element, pattern._type);
    };
    return {info, stored};
}

uint64_t Pattern::bits(uint64_t index) const
{
    uint64_t hash = (index + _seed) * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 32U) * 0xd6e8feb86659fd93;
    hash ^= hash >> 32U;
    return (_base + ((hash >> 8U) & (_span - 1))) | ((hash & 0xffU) < 96 ? _sign : 0);
}

cl::Kernel bench_kernel(const char *name)
{
    return CLKernelLibrary::get().get_compile_context().create_kernel(name, R"(#include "clfold/tool/bench.cl")");
}
} // namespace clfold::tool
