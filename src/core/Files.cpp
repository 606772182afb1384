#include "src/core/Files.h"

#include <atomic>
#include <cstring>

#include <fcntl.h>

namespace clfold::detail
{
namespace fs = std::filesystem;

namespace
{
bool write_parts(const fs::path &path, std::initializer_list<std::string_view> parts)
{
    std::ofstream file(path, std::ios::binary);
    for (const std::string_view part : parts)
        file << part;
    file.close();
    return file.good();
}
} // namespace

std::ifstream open_file(const std::string &path)
{
    std::ifstream file(path, std::ios::binary);
    if (!file.is_open() || fs::is_directory(path))
        refuse("cannot read ", path, ": ", std::strerror(file.is_open() ? EISDIR : errno));
    return file;
}

void replace_file(const fs::path &path, std::initializer_list<std::string_view> parts, mode_t mode)
{
    static std::atomic<unsigned> drafts;
    const std::string draft = text(path.string(), ".", getpid(), "-", drafts++, ".part");
    const int created = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (created >= 0 && close(created) == 0 && write_parts(draft, parts) &&
        std::rename(draft.c_str(), path.c_str()) == 0)
        return;
    const std::string cause = std::strerror(errno);
    unlink(draft.c_str());
    refuse("cannot write ", path.string(), ": ", cause);
}

void write_file(const std::string &path, std::initializer_list<std::string_view> parts)
{
    if (!fs::is_other(path))
        replace_file(fs::weakly_canonical(path), parts, 0666);
    else if (!write_parts(path, parts))
        refuse("cannot write ", path, ": ", std::strerror(errno));
}
} // namespace clfold::detail
