#pragma once

#include "arm_compute/core/Error.h"

#include <cstdint>
#include <locale>
#include <sstream>

namespace clfold::detail
{
/** What went wrong, as far as callers tell errors apart. */
enum class Fault
{
    BadArgument,
    MissingFp64,
    MissingImport
};

class Error : public std::runtime_error
{
public:
    Error(Fault fault, const std::string &reason) : std::runtime_error(reason), _fault(fault) {}
    Fault fault() const { return _fault; }

private:
    Fault _fault;
};

/** Prints the parts one after another, whatever the program's locale. */
template <typename... Parts>
std::string text(const Parts &...parts)
{
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    (stream << ... << parts);
    return stream.str();
}

/** Prints what @p name gives for each item, with commas between. */
template <typename Items, typename Name>
std::string listed(const Items &items, Name name)
{
    std::string list;
    for (const auto &item : items)
        list += text(list.empty() ? "" : ", ", name(item));
    return list;
}

template <typename Items>
std::string listed(const Items &items)
{
    return listed(items, [](const auto &item) { return item; });
}

template <typename... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void refuse(const Parts &...reason)
{
    throw Error(Fault::BadArgument, text(reason...));
}

template <typename... Parts>
[[gnu::always_inline]] inline void require(bool condition, const Parts &...reason)
{
    if (!condition)
        refuse(reason...);
}

template <typename T>
T &not_null(T *pointer, const char *name)
{
    if (pointer == nullptr)
        refuse("the ", name, " is null");
    return *pointer;
}

/** a * b + c, refused if it overflows. */
template <typename T>
T checked_size(T a, T b, T c = 0)
{
    T result = 0;
    require(!__builtin_mul_overflow(a, b, &result) && !__builtin_add_overflow(result, c, &result),
            "a size overflows: ", a, " * ", b, " + ", c);
    return result;
}

/** Refuses a number that this processor's sizes cannot hold. */
template <typename T>
size_t as_size(T number)
{
    size_t size = 0;
    require(!__builtin_add_overflow(number, 0, &size), "a size of ", number, " does not fit ", 8 * sizeof(size_t),
            " bits");
    return size;
}

/** Runs @p check, and returns what it throws as a Status. */
template <typename Check>
Status status_of(Check check)
{
    try
    {
        check();
        return Status{};
    }
    catch (const Error &error)
    {
        const bool extension = error.fault() != Fault::BadArgument;
        return Status(extension ? ErrorCode::UNSUPPORTED_EXTENSION_USE : ErrorCode::RUNTIME_ERROR, error.what());
    }
    catch (const std::exception &error)
    {
        return Status(ErrorCode::RUNTIME_ERROR, error.what());
    }
}

/** Runs @p work. What it refuses is refused again, with @p place in front. */
template <typename Work, typename... Parts>
auto in_context(Work work, const Parts &...place)
{
    try
    {
        return work();
    }
    catch (const Error &error)
    {
        throw Error(error.fault(), text(place..., ": ", error.what()));
    }
}
} // namespace clfold::detail
