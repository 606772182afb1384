#pragma once

#include <filesystem>
#include <vector>

namespace clfold::detail
{
/** 32 hexadecimal digits, which are the same on every machine. */
std::string digest_of(std::string_view bytes);

/** The disk cache of built programs. Whatever goes wrong with it costs a rebuild and nothing else. */
class ProgramFiles
{
public:
    using Binary = std::vector<unsigned char>;
    static constexpr uintmax_t usual_limit = uintmax_t{64} << 20U;

    /** The one that the app chose, else CLFOLD_CACHE_DIR, else clfold in the user's cache folder. Empty turns the cache
     *  off. */
    static std::filesystem::path chosen_folder();
    static void choose_folder(const std::filesystem::path &folder);
    /** Chooses a folder and makes it a built one, which this process fills and all others only read. */
    static void fill_folder(const std::filesystem::path &folder);

    explicit ProgramFiles(std::filesystem::path folder = chosen_folder(), uintmax_t limit = usual_limit);

    bool is_writable() const { return !_folder.empty() && !_is_built; }
    bool is_filling() const { return _is_filling; }
    /** Empty unless a whole file for exactly this key is there, and only this user or root can have written it. */
    Binary load(const std::string &key) const;
    /** A cache then removes the files that were used longest ago, down to the limit. Only a filling can throw. */
    void store(const std::string &key, const Binary &binary) const;

private:
    std::filesystem::path path_of(const std::string &key) const;
    void trim() const;

    std::filesystem::path _folder;
    uintmax_t _limit;
    bool _is_built;
    bool _is_filling;
};
} // namespace clfold::detail
