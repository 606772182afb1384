#include "src/opencl/ProgramFiles.h"

#include "src/core/Files.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <iomanip>
#include <mutex>
#include <optional>
#include <regex>

#include <fcntl.h>
#include <sys/stat.h>

namespace clfold::detail
{
namespace fs = std::filesystem;

namespace
{
constexpr std::string_view extension = ".clfold-program";
/** Its presence makes a folder a built one. */
constexpr const char *marker = "clfold-build.txt";
constexpr mode_t for_all_to_read = 0644;

struct Choice
{
    std::mutex mutex;
    std::optional<fs::path> folder;
    bool fills = false;
};

Choice &choice()
{
    // Never destroyed, as a static function object may still be configured.
    static auto *const made = new Choice();
    return *made;
}

/** All of a regular file that only this user or root can have written; else nothing. Where it may, it leaves no time.
 */
std::string trusted_content(const fs::path &path, uintmax_t limit)
{
    struct stat status = {};
    if (lstat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) ||
        (status.st_uid != geteuid() && status.st_uid != 0) || (status.st_mode & (S_IWGRP | S_IWOTH)) != 0 ||
        static_cast<uintmax_t>(status.st_size) > limit)
        return {};
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | (status.st_uid == geteuid() ? O_NOATIME : 0));
    if (descriptor < 0)
        return {};
    std::string content(static_cast<size_t>(status.st_size), '\0');
    content.resize(static_cast<size_t>(std::max<ssize_t>(read(descriptor, content.data(), content.size()), 0)));
    close(descriptor);
    return content;
}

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

fs::path ProgramFiles::chosen_folder()
{
    if (const std::lock_guard lock(choice().mutex); choice().folder)
        return *choice().folder;
    if (const char *const chosen = std::getenv("CLFOLD_CACHE_DIR"))
        return chosen;
    for (const auto &[variable, inside] : {std::pair{"XDG_CACHE_HOME", "clfold"}, {"HOME", ".cache/clfold"}})
        if (const char *const base = std::getenv(variable); base != nullptr && *base == '/')
            return fs::path(base) / inside;
    return {};
}

void ProgramFiles::choose_folder(const fs::path &folder)
{
    const fs::path whole = folder.empty() ? folder : fs::absolute(folder);
    const std::lock_guard lock(choice().mutex);
    choice().folder = whole;
    choice().fills = false;
}

void ProgramFiles::fill_folder(const fs::path &folder)
{
    std::error_code error;
    if (fs::create_directories(folder, error))
        fs::permissions(folder, static_cast<fs::perms>(0755), error);
    require(!error, "cannot make the folder ", folder.string(), ": ", error.message());
    replace_file(folder / marker, {"`clfold build` made the programs here. Apps only read this folder.\n"},
                 for_all_to_read);
    choose_folder(folder);
    const std::lock_guard lock(choice().mutex);
    choice().fills = true;
}

ProgramFiles::ProgramFiles(fs::path folder, uintmax_t limit)
    : _folder(std::move(folder)), _limit(limit),
      _is_built(!_folder.empty() && access((_folder / marker).c_str(), F_OK) == 0)
{
    const std::lock_guard lock(choice().mutex);
    _is_filling = _is_built && choice().fills;
}

ProgramFiles::Binary ProgramFiles::load(const std::string &key) const
{
    const fs::path path = path_of(key);
    const std::string content = _folder.empty() ? "" : trusted_content(path, _limit);
    const size_t header_size = content.find('\0') + 1;
    const std::string_view binary = std::string_view(content).substr(header_size);
    if (content.compare(0, header_size, header_of(key, binary)) != 0)
        return {};
    std::error_code ignored;
    if (_is_filling) // it may have been a private cache's
        fs::permissions(path, static_cast<fs::perms>(for_all_to_read), ignored);
    else if (is_writable())
        fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
    return {binary.begin(), binary.end()};
}

void ProgramFiles::store(const std::string &key, const Binary &binary) const
{
    const std::string_view bytes(reinterpret_cast<const char *>(binary.data()), binary.size());
    const auto write = [&] {
        if (fs::create_directories(_folder))
            fs::permissions(_folder, fs::perms::owner_all);
        replace_file(path_of(key), {header_of(key, bytes), bytes}, S_IRUSR | S_IWUSR);
        trim();
    };
    if (_is_filling)
        replace_file(path_of(key), {header_of(key, bytes), bytes}, for_all_to_read);
    else if (is_writable())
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
