#pragma once

#include "src/tool/ElementType.h"

#include <functional>
#include <vector>

namespace clfold::tool
{
/** Lengths in NumPy's order: the outermost first. */
using Shape = std::vector<size_t>;

/** A dense array in C order, little-endian, whose elements are not in memory yet. */
struct Source
{
    ElementType type;
    Shape shape;
    /** Puts the first so many of its bytes somewhere. It may be called once. */
    std::function<void(char *, size_t)> read;

    size_t bytes() const;
};

/** Takes format versions 1 to 3, in either order and either byte order. A bad file throws, naming the cause. */
Source open_npy(const std::string &path);

struct Array
{
    ElementType type;
    Shape shape;
    std::vector<char> bytes;
};

Array read_npy(const std::string &path);
void write_npy(const std::string &path, const ElementType &type, const Shape &shape, std::string_view bytes);
} // namespace clfold::tool
