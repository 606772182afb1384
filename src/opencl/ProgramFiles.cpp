#include "src/opencl/ProgramFiles.h"

#include "src/core/Files.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <iomanip>
#include <regex>

#include <sys/stat.h>

namespace clfold::detail
{
namespace fs = std::filesystem;

namespace
{
constexpr std::string_view extension = ".clfold-program";

/** A file is this header, which ends in the checksum of the binary, and then the binary. */
std::string header_of(const std::string &key, std::string_view binary)
{
    return text(key, '\n', digest_of(binary), '\0');
}

/** Whether store() could have written it, or left it as a draft when its process was killed. */
bool is_own(const fs::directory_entry &entry)
{
    static const auto *const name = new std::regex(R"([0-9a-f]{32}\.clfold-program(\.\d+-\d+\.part)?)");
    std::error_code gone;
    return std::regex_match(entry.path().filename().string(), *name) && fs::is_regular_file(entry.symlink_status(gone));
}
} // namespace

std::string digest_of(std::string_view bytes)
{
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return text(std::hex, std::setfill('0'), std::setw(16), hash.high64, std::setw(16), hash.low64);
}

fs::path ProgramFiles::usual_folder()
{
    if (const char *const chosen = std::getenv("CLFOLD_CACHE_DIR"))
        return chosen;
    for (const auto &[variable, inside] : {std::pair{"XDG_CACHE_HOME", "clfold"}, {"HOME", ".cache/clfold"}})
        if (const char *const base = std::getenv(variable); base != nullptr && *base == '/')
            return fs::path(base) / inside;
    return {};
}

ProgramFiles::Binary ProgramFiles::load(const std::string &key) const
{
    const fs::path path = path_of(key);
    struct stat status = {};
    if (!is_on() || lstat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_uid != geteuid() ||
        (status.st_mode & (S_IWGRP | S_IWOTH)) != 0 || static_cast<uintmax_t>(status.st_size) > _limit)
        return {};
    std::string content(static_cast<size_t>(status.st_size), '\0');
    std::ifstream(path, std::ios::binary).read(content.data(), status.st_size);
    const size_t header_size = content.find('\0') + 1;
    const std::string_view binary = std::string_view(content).substr(header_size);
    if (content.compare(0, header_size, header_of(key, binary)) != 0)
        return {};
    std::error_code ignored;
    fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
    return {binary.begin(), binary.end()};
}

void ProgramFiles::store(const std::string &key, const Binary &binary) const
{
    const std::string_view bytes(reinterpret_cast<const char *>(binary.data()), binary.size());
    const auto write = [&] {
        if (fs::create_directories(_folder))
            fs::permissions(_folder, fs::perms::owner_all);
        replace_private_file(path_of(key), {header_of(key, bytes), bytes});
        trim();
    };
    status_of(write);
}

fs::path ProgramFiles::path_of(const std::string &key) const
{
    return _folder / text(digest_of(key), extension);
}

void ProgramFiles::trim() const
{
    // Another process may be removing the same files.
    std::error_code gone;
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    for (const fs::directory_entry &entry : fs::directory_iterator(_folder))
        if (is_own(entry))
            files.emplace_back(entry.last_write_time(gone), entry.path());
    std::sort(files.rbegin(), files.rend());
    uintmax_t kept = 0;
    for (const auto &file : files)
    {
        const uintmax_t size = fs::file_size(file.second, gone);
        kept += gone ? 0 : size;
        if (kept > _limit)
            fs::remove(file.second, gone);
    }
}
} // namespace clfold::detail
