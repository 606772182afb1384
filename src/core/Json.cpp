#include "src/core/Json.h"

namespace clfold::detail
{
namespace
{
constexpr size_t largest_file = size_t{16} << 20U;
constexpr int deepest_nesting = 8;

[[noreturn]] void refuse_syntax(std::string_view content, size_t bytes_read)
{
    require(content.find_first_not_of(" \t\r\n") != std::string::npos, "it is empty");
    require(bytes_read <= content.size(), "it ends before its JSON does");
    const std::string_view before = content.substr(0, bytes_read - 1);
    refuse("it is not valid JSON in UTF-8 at line ", 1 + std::count(before.begin(), before.end(), '\n'), ", column ",
           bytes_read - (before.rfind('\n') + 1));
}
} // namespace

Json parse_json(std::istream &file, const Json::parser_callback_t &watch)
{
    std::string content;
    for (std::istreambuf_iterator<char> next(file), end; next != end && content.size() <= largest_file; ++next)
        content.push_back(*next);
    require(content.size() <= largest_file, "it is larger than the limit of ", largest_file, " bytes");
    const auto check = [&](int depth, Json::parse_event_t event, Json &parsed) {
        require(depth <= deepest_nesting, "it nests deeper than the limit of ", deepest_nesting);
        return !watch || watch(depth, event, parsed);
    };
    try
    {
        return Json::parse(content, check);
    }
    catch (const Json::parse_error &error)
    {
        refuse_syntax(content, error.byte);
    }
    catch (const Json::out_of_range &)
    {
        refuse("it has a number that is too large for a double");
    }
}

std::string excerpt(const Json &value)
{
    constexpr size_t longest = 60;
    const std::string whole = value.dump(-1, ' ', true);
    return whole.size() <= longest ? whole : whole.substr(0, longest) + "...";
}

const Json &member(const Json &object, const std::string &key)
{
    require(object.is_object() && object.contains(key), "it has no '", key, "'");
    return object[key];
}

void check_version(const Json &file, int version)
{
    const Json &own = member(file, "version");
    require(own == version, "its version is ", excerpt(own), ", and this release reads version ", version);
}

uint64_t count_in(const Json &object, const std::string &key, uint64_t least, uint64_t most)
{
    const Json &value = member(object, key);
    const double number = value.is_number() ? value.get<double>() : -1;
    const bool whole = value.is_number_unsigned() || (number >= 0 && number < 0x1p64 && number == std::trunc(number));
    require(whole && value.get<uint64_t>() >= least && value.get<uint64_t>() <= most, key, " is ", excerpt(value),
            ", not a whole number from ", least, " to ", most);
    return value;
}
} // namespace clfold::detail
