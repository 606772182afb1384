#pragma once

#include "src/core/Require.h"

#include <nlohmann/json.hpp>

/** Reads users' JSON files. An error says what is wrong in the file's own terms; the caller adds its name. */
namespace clfold::detail
{
using Json = nlohmann::json;

/** Refuses a file of more than 16 MiB or 8 levels. @p watch, if given, sees each piece as it is read. */
Json parse_json(std::istream &file, const Json::parser_callback_t &watch = nullptr);

/** The start of a value's text. */
std::string excerpt(const Json &value);

const Json &member(const Json &object, const std::string &key);

/** Refuses a file whose "version" is another. */
void check_version(const Json &file, int version);

/** A bool, a double or a string. */
template <typename T>
T as(const Json &value)
{
    if constexpr (std::is_same_v<T, bool>)
        require(value.is_boolean(), excerpt(value), " is not true or false");
    else if constexpr (std::is_same_v<T, double>)
        require(value.is_number(), excerpt(value), " is not a number");
    else
        require(value.is_string(), excerpt(value), " is not a text in quotes");
    return value.get<T>();
}

template <typename T>
T member_as(const Json &object, const std::string &key)
{
    const Json &value = member(object, key);
    return in_context([&] { return as<T>(value); }, key);
}

uint64_t count_in(const Json &object, const std::string &key, uint64_t least, uint64_t most);
} // namespace clfold::detail
