#pragma once

#include "src/tool/ElementType.h"

#include <vector>

namespace clfold::tool
{
/** Lengths in NumPy's order: the outermost first. */
using Shape = std::vector<size_t>;

/** A dense array in C order, little-endian. */
struct Array
{
    ElementType type;
    Shape shape;
    std::vector<char> bytes;
};

/** Reads format versions 1 to 3, in either order and either byte order. A bad file throws, naming the cause. */
Array read_npy(const std::string &path);
void write_npy(const std::string &path, const Array &array);
} // namespace clfold::tool
