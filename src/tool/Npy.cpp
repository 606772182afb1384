#include "src/tool/Npy.h"

#include "src/core/Files.h"

#include <charconv>
#include <cstring>
#include <numeric>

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

/** A file's elements, which follow its header. */
struct Body
{
    std::unique_ptr<std::istream> stream;
    size_t bytes = 0;
    /** The bytes of each number, if they are to be reversed; else 0. */
    size_t reversed = 0;

    void read(char *to, size_t count) const
    {
        require(static_cast<bool>(stream->read(to, static_cast<std::streamsize>(count))), "it ended while it was read");
        for (size_t start = 0; reversed > 0 && start < count; start += reversed)
            std::reverse(to + start, to + start + reversed);
    }
};

/** Returns the bytes that are left in the body. A pipe is emptied at once, as its writer may have another to fill. */
uintmax_t measure(Body &body, const std::string &path)
{
    if (std::filesystem::is_regular_file(path))
        return std::filesystem::file_size(path) - static_cast<uintmax_t>(body.stream->tellg());
    auto held = std::make_unique<std::stringstream>();
    *held << body.stream->rdbuf();
    held->clear(); // nothing to copy is no failure
    const auto bytes = static_cast<uintmax_t>(held->tellp());
    body.stream = std::move(held);
    return bytes;
}

/** The file has a plane for each place along the last axis. Some are read at once, so that they are written in runs. */
void read_fortran_order(const Body &body, const Shape &shape, size_t size, char *to, size_t wanted)
{
    constexpr size_t block_bytes = size_t{1} << 26U;
    const size_t planes = shape.back();
    const size_t plane_bytes = body.bytes / planes;
    const size_t at_once = std::clamp<size_t>(block_bytes / plane_bytes, 1, planes);
    std::vector<char> block(at_once * plane_bytes);
    for (size_t first = 0; first < planes; first += at_once)
    {
        const size_t count = std::min(at_once, planes - first);
        body.read(block.data(), count * plane_bytes);
        for (size_t n = 0; n < plane_bytes / size; ++n)
        {
            size_t row = 0;
            for (size_t axis = 0, rest = n; axis + 1 < shape.size(); rest /= shape[axis++])
                row = row * shape[axis] + rest % shape[axis];
            for (size_t k = 0, at = (row * planes + first) * size; k < count && at < wanted; ++k, at += size)
                std::memcpy(to + at, &block[k * plane_bytes + n * size], size);
        }
    }
}

Source open_array(const std::string &path, const std::shared_ptr<Body> &body)
{
    const std::string header = read_header(*body->stream);
    require(header.find("'descr':[") == std::string::npos, "it holds records, not plain numbers");
    const std::string descr = field(header, "'descr':'", "'");
    const std::string fortran_order = field(header, "'fortran_order':", ",}");
    require(fortran_order == "True" || fortran_order == "False", "its fortran_order is '", fortran_order, "'");
    Source source{parse_type(descr), parse_shape(field(header, "'shape':(", ")")), {}};
    body->bytes = source.bytes();
    body->reversed = descr[0] == '>' ? data_size_from_type(source.type.type) : 0;
    const uintmax_t held = measure(*body, path);
    require(held >= body->bytes, "it is truncated: its header claims ", body->bytes, " bytes of data, and it holds ",
            held);
    const bool transposed = fortran_order == "True" && source.shape.size() > 1 && body->bytes > 0;
    source.read = [=, shape = source.shape, size = source.type.bytes()](char *to, size_t wanted) {
        const auto read = [&] {
            transposed ? read_fortran_order(*body, shape, size, to, wanted) : body->read(to, wanted);
        };
        detail::in_context(read, "cannot read ", path);
    };
    return source;
}
} // namespace

size_t Source::bytes() const
{
    return std::accumulate(shape.begin(), shape.end(), type.bytes(),
                           [](size_t bytes, size_t length) { return detail::checked_size(bytes, length); });
}

Source open_npy(const std::string &path)
{
    const auto body = std::make_shared<Body>(Body{std::make_unique<std::ifstream>(detail::open_file(path))});
    return detail::in_context([&] { return open_array(path, body); }, "cannot read ", path);
}

Array read_npy(const std::string &path)
{
    const Source source = open_npy(path);
    Array array{source.type, source.shape, std::vector<char>(source.bytes())};
    source.read(array.bytes.data(), array.bytes.size());
    return array;
}

void write_npy(const std::string &path, const ElementType &type, const Shape &shape, std::string_view bytes)
{
    std::string header =
        text("{'descr': '", type.bytes() == 1 ? '|' : '<', type.npy_code, "', 'fortran_order': False, 'shape': (",
             detail::listed(shape), shape.size() == 1 ? "," : "", "), }");
    constexpr size_t alignment = 64;
    const size_t unpadded = magic.size() + 4 + header.size() + 1;
    header.append((alignment - unpadded % alignment) % alignment, ' ').push_back('\n');
    const std::array<char, 4> version_and_length{1, 0, static_cast<char>(header.size() % 256),
                                                 static_cast<char>(header.size() / 256)};
    detail::write_file(path, {magic, {version_and_length.data(), version_and_length.size()}, header, bytes});
}
} // namespace clfold::tool
