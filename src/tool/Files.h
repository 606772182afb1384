#pragma once

#include "src/core/Require.h"

#include <cstring>
#include <filesystem>
#include <fstream>

#include <unistd.h>

namespace clfold::tool
{
inline std::ifstream open_file(const std::string &path)
{
    std::ifstream file(path, std::ios::binary);
    if (!file.is_open() || std::filesystem::is_directory(path))
        detail::refuse("cannot read ", path, ": ", std::strerror(file.is_open() ? EISDIR : errno));
    return file;
}

/** Writes the file whole or not at all: a failure leaves what was there. */
inline void write_file(const std::string &path, std::initializer_list<std::string_view> parts)
{
    namespace fs = std::filesystem;
    // A device or a pipe must be written to, not replaced.
    const bool in_place = fs::is_other(path);
    const fs::path target = in_place ? fs::path(path) : fs::weakly_canonical(path);
    const fs::path draft = in_place ? target : fs::path(detail::text(target.string(), ".", getpid(), ".part"));
    std::ofstream file(draft, std::ios::binary);
    for (const std::string_view part : parts)
        file << part;
    file.close();
    if (file && (in_place || std::rename(draft.c_str(), target.c_str()) == 0))
        return;
    const std::string cause = std::strerror(errno);
    if (!in_place)
        unlink(draft.c_str());
    detail::refuse("cannot write ", path, ": ", cause);
}
} // namespace clfold::tool
