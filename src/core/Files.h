#pragma once

#include "src/core/Require.h"

#include <filesystem>
#include <fstream>

#include <unistd.h>

namespace clfold::detail
{
/** Throws, with the cause, if it cannot. */
std::ifstream open_file(const std::string &path);

/** Puts a new file of exactly this mode in place at once; or throws and leaves what was there. */
void replace_file(const std::filesystem::path &path, std::initializer_list<std::string_view> parts, mode_t mode);

/** The same for a path that a user gave. It may be a link, a device or a pipe, and a file keeps its mode. */
void write_file(const std::string &path, std::initializer_list<std::string_view> parts);

/** For a process that is about to end: removes what those two are writing, and holds up any further call. */
void abandon_drafts();

/** Lets one process at a time read and then replace a file. The lock is on its folder, which outlasts the file. */
class FolderLock
{
public:
    explicit FolderLock(const std::string &file);
    FolderLock(const FolderLock &) = delete;
    FolderLock &operator=(const FolderLock &) = delete;
    ~FolderLock();

private:
    int _descriptor;
};
} // namespace clfold::detail
