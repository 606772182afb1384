#pragma once

#include "arm_compute/core/Api.h"

#include <stdexcept>
#include <string>
#include <utility>

namespace clfold
{
enum class ErrorCode
{
    OK,
    RUNTIME_ERROR,
    UNSUPPORTED_EXTENSION_USE ///< The device lacks an OpenCL extension that the call needs.
};

/** Success, or an error and its reason. */
class Status
{
public:
    Status() = default;
    explicit Status(ErrorCode code, std::string description = "") : _code(code), _description(std::move(description)) {}

    explicit operator bool() const noexcept { return _code == ErrorCode::OK; }
    ErrorCode error_code() const { return _code; }
    std::string error_description() const { return _description; }

    /** Throws a std::runtime_error that holds the description, unless this is a success. */
    void throw_if_error() const
    {
        if (!*this)
            throw std::runtime_error(_description);
    }

private:
    ErrorCode _code = ErrorCode::OK;
    std::string _description;
};

/** Throws a std::runtime_error whose text is as printf()'s. */
[[noreturn, gnu::format(printf, 1, 2)]] CLFOLD_API void throw_formatted(const char *format, ...);

template <typename... Values>
void ignore_unused(const Values &.../*values*/)
{}
} // namespace clfold

#define ARM_COMPUTE_UNUSED(...) ::clfold::ignore_unused(__VA_ARGS__)

#define ARM_COMPUTE_ERROR(message) throw std::runtime_error(message)
#define ARM_COMPUTE_ERROR_VAR(...) ::clfold::throw_formatted(__VA_ARGS__)

/** In every build. */
#define ARM_COMPUTE_ERROR_ON_MSG(condition, message)                                                                   \
    do                                                                                                                 \
    {                                                                                                                  \
        if (condition)                                                                                                 \
            ARM_COMPUTE_ERROR(message);                                                                                \
    } while (false)

#define ARM_COMPUTE_ERROR_ON(condition) ARM_COMPUTE_ERROR_ON_MSG(condition, #condition)

#define ARM_COMPUTE_ERROR_THROW_ON(status) (status).throw_if_error()

#define ARM_COMPUTE_RETURN_ON_ERROR(status)                                                                            \
    do                                                                                                                 \
    {                                                                                                                  \
        if (::clfold::Status clfold_status = (status); !clfold_status)                                                 \
            return clfold_status;                                                                                      \
    } while (false)

#define ARM_COMPUTE_RETURN_ERROR_ON_MSG(condition, message)                                                            \
    do                                                                                                                 \
    {                                                                                                                  \
        if (condition)                                                                                                 \
            return ::clfold::Status(::clfold::ErrorCode::RUNTIME_ERROR, message);                                      \
    } while (false)

#define ARM_COMPUTE_RETURN_ERROR_ON(condition) ARM_COMPUTE_RETURN_ERROR_ON_MSG(condition, #condition)
