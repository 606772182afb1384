#include "src/tool/Npy.h"

#include "src/core/Files.h"

#include <charconv>
#include <cstring>

namespace clfold::tool
{
using detail::refuse;
using detail::require;
using detail::text;

namespace
{
constexpr std::string_view magic = "\x93NUMPY";
/** NumPy's own default limit. */
constexpr size_t longest_header = 10000;

std::string read_bytes(std::istream &file, size_t count)
{
    std::string bytes(count, '\0');
    require(static_cast<bool>(file.read(bytes.data(), static_cast<std::streamsize>(count))),
            "it ends inside its header");
    return bytes;
}

/** The header's dictionary, with no white space and only single quotes. */
std::string read_header(std::istream &file)
{
    const std::string start = read_bytes(file, magic.size() + 2);
    require(start.rfind("PK", 0) != 0, "it is a zip archive such as .npz; save one array with numpy.save");
    require(start.rfind(magic, 0) == 0, "it is not a .npy file");
    const int version = static_cast<unsigned char>(start[magic.size()]);
    require(version >= 1 && version <= 3, "its format version is ", version, ", not 1, 2 or 3");
    const std::string length_bytes = read_bytes(file, version == 1 ? 2 : 4);
    uint32_t length = 0;
    std::memcpy(&length, length_bytes.data(), length_bytes.size());
    require(length <= longest_header, "its header claims ", length, " bytes, and the limit is ", longest_header);

    std::string header = read_bytes(file, length);
    header.erase(std::remove_if(header.begin(), header.end(), [](unsigned char c) { return c <= ' '; }), header.end());
    std::replace(header.begin(), header.end(), '"', '\'');
    return header;
}

/** What follows @p opening in the header, up to one of @p closings. */
std::string field(const std::string &header, const std::string &opening, const char *closings)
{
    const size_t found = header.find(opening);
    const size_t start = found + opening.size();
    const size_t end = found == std::string::npos ? found : header.find_first_of(closings, start);
    require(end != std::string::npos, "its header has no well-formed ", opening.substr(0, opening.find(':')));
    return header.substr(start, end - start);
}

ElementType parse_type(const std::string &descr)
{
    require(descr.find('O') == std::string::npos, "it holds Python objects, not numbers");
    for (const ElementType &type : element_types)
        if (descr.size() > 1 && descr.substr(1) == type.npy_code && descr.find_first_of("<>|=") == 0)
            return type;
    refuse("its type is '", descr,
           "'; the tool reads bool, integers of 8 to 64 bits, float16, float32, float64, complex64 and complex128");
}

Shape parse_shape(const std::string &lengths)
{
    Shape shape;
    std::istringstream items(lengths);
    for (std::string item; std::getline(items, item, ',');)
    {
        const char *const last = item.data() + item.size();
        const auto [end, error] = std::from_chars(item.data(), last, shape.emplace_back());
        require(error == std::errc() && end == last, "its shape (", lengths, ") is not a list of lengths");
    }
    return shape;
}

std::vector<char> from_fortran_order(const Array &array)
{
    std::vector<char> bytes(array.bytes.size());
    const size_t size = array.type.bytes();
    for (size_t n = 0; n < bytes.size() / size; ++n)
    {
        size_t target = 0;
        size_t rest = n;
        for (const size_t length : array.shape)
            target = target * length + std::exchange(rest, rest / length) % length;
        std::memcpy(&bytes[target * size], &array.bytes[n * size], size);
    }
    return bytes;
}

Array read_array(std::istream &file)
{
    const std::string header = read_header(file);
    require(header.find("'descr':[") == std::string::npos, "it holds records, not plain numbers");
    const std::string descr = field(header, "'descr':'", "'");
    const std::string fortran_order = field(header, "'fortran_order':", ",}");
    require(fortran_order == "True" || fortran_order == "False", "its fortran_order is '", fortran_order, "'");
    Array array{parse_type(descr), parse_shape(field(header, "'shape':(", ")")), {}};

    size_t claimed = array.type.bytes();
    for (const size_t length : array.shape)
        claimed = detail::checked_size(claimed, length);
    // In blocks, so that memory follows what the file holds and not what its header claims.
    constexpr size_t block = size_t{1} << 24U;
    while (array.bytes.size() < claimed)
    {
        const size_t held = array.bytes.size();
        array.bytes.resize(std::min(claimed, held + block));
        if (!file.read(&array.bytes[held], static_cast<std::streamsize>(array.bytes.size() - held)))
            refuse("it is truncated: its header claims ", claimed, " bytes of data, and it holds ",
                   held + static_cast<size_t>(file.gcount()));
    }

    const size_t unit = data_size_from_type(array.type.type);
    for (size_t start = 0; descr[0] == '>' && start < claimed; start += unit)
        std::reverse(&array.bytes[start], &array.bytes[start] + unit);
    if (fortran_order == "True")
        array.bytes = from_fortran_order(array);
    return array;
}
} // namespace

Array read_npy(const std::string &path)
{
    std::ifstream file = detail::open_file(path);
    return detail::in_context([&] { return read_array(file); }, "cannot read ", path);
}

void write_npy(const std::string &path, const Array &array)
{
    std::string header = text("{'descr': '", array.type.bytes() == 1 ? '|' : '<', array.type.npy_code,
                              "', 'fortran_order': False, 'shape': (", detail::listed(array.shape),
                              array.shape.size() == 1 ? "," : "", "), }");
    constexpr size_t alignment = 64;
    const size_t unpadded = magic.size() + 4 + header.size() + 1;
    header.append((alignment - unpadded % alignment) % alignment, ' ').push_back('\n');
    const std::array<char, 4> version_and_length{1, 0, static_cast<char>(header.size() % 256),
                                                 static_cast<char>(header.size() / 256)};
    detail::write_file(path, {magic,
                              {version_and_length.data(), version_and_length.size()},
                              header,
                              {array.bytes.data(), array.bytes.size()}});
}
} // namespace clfold::tool
