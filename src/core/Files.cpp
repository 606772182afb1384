#include "src/core/Files.h"

#include <cstring>
#include <mutex>
#include <optional>
#include <set>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

namespace clfold::detail
{
namespace fs = std::filesystem;

namespace
{
/** The files that are being written, to be renamed when they are whole. */
struct Drafts
{
    std::mutex mutex;
    std::set<std::string> paths;
    unsigned started = 0;
};

Drafts &drafts()
{
    // Never destroyed, as a static object may save a file at exit.
    static auto *const all = new Drafts();
    return *all;
}

bool write_parts(int descriptor, std::initializer_list<std::string_view> parts)
{
    FILE *const file = descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
    if (file == nullptr)
        return false;
    bool whole = true;
    for (const std::string_view part : parts)
        whole = whole && (part.empty() || std::fwrite(part.data(), part.size(), 1, file) == 1);
    return std::fclose(file) == 0 && whole;
}

/** The new file takes the owner and the mode of @p model, if there is one, as far as this user can give them. */
void replace(const fs::path &path, std::initializer_list<std::string_view> parts, const struct stat *model)
{
    std::unique_lock lock(drafts().mutex);
    const std::string draft = text(path.string(), ".", getpid(), "-", drafts().started++, ".part");
    drafts().paths.insert(draft);
    const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                model != nullptr ? S_IRUSR | S_IWUSR : DEFFILEMODE);
    lock.unlock();
    if (descriptor >= 0 && model != nullptr)
    {
        std::ignore = fchown(descriptor, model->st_uid, model->st_gid);
        fchmod(descriptor, model->st_mode & ACCESSPERMS);
    }
    const bool replaced = write_parts(descriptor, parts) && std::rename(draft.c_str(), path.c_str()) == 0;
    const int cause = errno;
    if (!replaced && descriptor >= 0)
        unlink(draft.c_str());
    lock.lock();
    drafts().paths.erase(draft);
    require(replaced, "cannot write ", path.string(), ": ", std::strerror(cause));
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
    struct stat model = {};
    model.st_mode = mode;
    model.st_uid = geteuid();
    model.st_gid = getegid();
    replace(path, parts, &model);
}

void write_file(const std::string &path, std::initializer_list<std::string_view> parts)
{
    struct stat old = {};
    if (stat(path.c_str(), &old) != 0)
        replace(fs::weakly_canonical(path), parts, nullptr);
    else if (S_ISREG(old.st_mode) && access(path.c_str(), W_OK) == 0)
        replace(fs::canonical(path), parts, &old);
    else if (!write_parts(open(path.c_str(), O_WRONLY | O_CLOEXEC), parts))
        refuse("cannot write ", path, ": ", std::strerror(errno));
}

void abandon_drafts()
{
    drafts().mutex.lock();
    for (const std::string &draft : drafts().paths)
        unlink(draft.c_str());
}

FolderLock::FolderLock(const std::string &file)
    : _descriptor(open(fs::weakly_canonical(fs::absolute(file)).parent_path().c_str(), O_RDONLY | O_CLOEXEC))
{
    // A folder that is not there is reported by the write that follows.
    if (_descriptor >= 0)
        TEMP_FAILURE_RETRY(flock(_descriptor, LOCK_EX));
}

FolderLock::~FolderLock()
{
    if (_descriptor >= 0)
        close(_descriptor);
}
} // namespace clfold::detail
