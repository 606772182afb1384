#include "arm_compute/core/Validate.h"

#include "src/core/Require.h"

#include <cstdarg>
#include <cstdio>

namespace clfold
{
using detail::require;
using detail::status_of;

void throw_formatted(const char *format, ...) // NOLINT(cert-dcl50-cpp): ACL's interface
{
    std::array<char, 4096> message{};
    va_list values;
    va_start(values, format);
    std::vsnprintf(message.data(), message.size(), format, values); // NOLINT(clang-analyzer-valist.Uninitialized)
    va_end(values);
    throw std::runtime_error(message.data());
}

namespace
{
const TensorInfo &info_of(const char *function, checks::Described tensor)
{
    require(tensor.info != nullptr, function, ": a tensor is null");
    return *tensor.info;
}
} // namespace

Status checks::none_null(const char *function, std::initializer_list<const void *> pointers)
{
    const auto *const null = std::find(pointers.begin(), pointers.end(), nullptr);
    return status_of([&] {
        require(null == pointers.end(), function, ": pointer ", null - pointers.begin() + 1, " of ", pointers.size(),
                " is null");
    });
}

Status checks::same_shapes(const char *function, std::initializer_list<Described> tensors)
{
    const auto check = [&] {
        for (const Described tensor : tensors)
        {
            const TensorShape &first = info_of(function, *tensors.begin()).tensor_shape();
            const TensorShape &own = info_of(function, tensor).tensor_shape();
            require(std::equal(first.begin(), first.begin() + MAX_DIMS, own.begin()), function, ": the shapes ", first,
                    " and ", own, " differ");
        }
    };
    return status_of(check);
}

Status checks::same_types(const char *function, std::initializer_list<Described> tensors)
{
    const auto check = [&] {
        for (const Described tensor : tensors)
        {
            const DataType first = info_of(function, *tensors.begin()).data_type();
            const DataType own = info_of(function, tensor).data_type();
            require(first == own, function, ": the types ", first, " and ", own, " differ");
        }
    };
    return status_of(check);
}

Status checks::type_among(const char *function, Described tensor, size_t channels,
                          std::initializer_list<DataType> types)
{
    const auto check = [&] {
        const TensorInfo &info = info_of(function, tensor);
        require(std::count(types.begin(), types.end(), info.data_type()) > 0, function, ": the type ", info.data_type(),
                " is not one of ", detail::listed(types));
        require(channels == 0 || info.num_channels() == channels, function, ": a tensor has ", info.num_channels(),
                " channels, not ", channels);
    };
    return status_of(check);
}
} // namespace clfold
