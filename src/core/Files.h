#pragma once

#include "src/core/Require.h"

#include <filesystem>
#include <fstream>

#include <unistd.h>

namespace clfold::detail
{
/** Throws, with the cause, if it cannot. */
std::ifstream open_file(const std::string &path);

/** Puts a new file in place at once, or throws and leaves what was there. @p mode is narrowed by the umask. */
void replace_file(const std::filesystem::path &path, std::initializer_list<std::string_view> parts, mode_t mode);

/** As replace_file(), for a path that a user gave: it may be a link, a device or a pipe. */
void write_file(const std::string &path, std::initializer_list<std::string_view> parts);
} // namespace clfold::detail
