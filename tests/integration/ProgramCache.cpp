#include "src/opencl/ProgramFiles.h"
#include "tests/harness/ScratchFolder.h"
#include "tests/integration/Driver.h"
#include "tests/integration/Sum.h"

#include <map>

using namespace clfold;
using namespace clfold::validation;
namespace fs = std::filesystem;

namespace
{
/** Names a folder of programs for a while. */
class CacheAt
{
public:
    explicit CacheAt(const std::string &folder) { set_program_cache(folder); }
    CacheAt(const CacheAt &) = delete;
    CacheAt &operator=(const CacheAt &) = delete;
    ~CacheAt() { clfold_set_program_cache(_before.c_str()); }

private:
    std::string _before = detail::ProgramFiles::chosen_folder();
};

/** Whether a new process would compile the sum's program. It must be right either way. */
bool compiles()
{
    const long before = driver::compilations;
    Sum sum;
    sum.configure(CLCompileContext(CLScheduler::get().context(), device()));
    CHECK(sum.runs_right());
    return driver::compilations > before;
}
} // namespace

DEVICE_TEST("cache/a program is compiled once, unless its file is damaged, stale or open to others")
{
    const ScratchFolder folder;
    const CacheAt cache(folder / "cache");
    CHECK(compiles());
    CHECK_FALSE(compiles());
    const fs::path file = *fs::directory_iterator(folder / "cache");
    CHECK(fs::status(folder / "cache").permissions() == fs::perms::owner_all);
    CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));

    const std::string whole = folder.read(file);
    std::string flipped = whole;
    flipped[whole.size() / 2] ^= 1;
    for (const std::string &damaged : {flipped, whole.substr(0, whole.size() - 1), std::string()})
    {
        folder.write(file, damaged);
        CHECK(compiles());
    }
    fs::permissions(file, fs::perms::others_write, fs::perm_options::add);
    CHECK(compiles());
    CHECK_FALSE(compiles());
    {
        const Setting rejecting(driver::rejects_binaries, true);
        CHECK(compiles());
    }
    const Setting updated(driver::version_suffix, std::string(".1"));
    CHECK(compiles());
}

DEVICE_TEST("cache/a folder that cannot be made costs a build and nothing else")
{
    const ScratchFolder folder;
    folder.write("file", "");
    const CacheAt cache(folder / "file/cache");
    CHECK(compiles());
    CHECK(compiles());
}

DEVICE_TEST("cache/a built folder is read and never changed")
{
    const ScratchFolder folder;
    const CacheAt cache("");
    detail::ProgramFiles::fill_folder(folder / "built");
    CHECK(compiles());
    const auto listing = [&] {
        std::map<fs::path, fs::file_time_type> files;
        for (const fs::directory_entry &entry : fs::directory_iterator(folder / "built"))
        {
            files[entry] = entry.last_write_time();
            CHECK((entry.status().permissions() & fs::perms::others_read) != fs::perms::none);
        }
        return files;
    };
    const auto built = listing();
    set_program_cache(folder / "built");
    CHECK_FALSE(compiles());
    {
        const Setting updated(driver::version_suffix, std::string(".1"));
        CHECK(compiles());
        CHECK(compiles());
    }
    CHECK((listing() == built));
}

DEVICE_TEST("cache/the files used longest ago go, and no others")
{
    const ScratchFolder folder;
    const std::array others{"notes.txt", "my.clfold-program", "about.clfold-program.txt",
                            "0123456789abcdef0123456789abcdef.clfold-program.bak"};
    for (const char *const name : others)
        folder.write(name, std::string(5000, 'x'));
    const detail::ProgramFiles files(folder / "", 2500);
    const detail::ProgramFiles::Binary binary(1000, 7);
    files.store("first", binary);
    files.store("second", binary);
    for (const fs::directory_entry &entry : fs::directory_iterator(folder / ""))
        fs::last_write_time(entry, entry.last_write_time() - std::chrono::hours(1));
    CHECK(files.load("first") == binary);
    files.store("third", binary);
    CHECK(files.load("second").empty());
    CHECK(files.load("first") == binary);
    CHECK(files.load("third") == binary);
    for (const char *const name : others)
        CHECK(folder.read(name).size() == 5000);
    // XXH3's published 128-bit hash of no bytes.
    CHECK(detail::digest_of("") == "99aa06d3014798d86001c324468d497f");
}
