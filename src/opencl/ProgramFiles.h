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

    /** CLFOLD_CACHE_DIR, else clfold in the user's cache folder. Empty, which turns the cache off, if that variable is.
     */
    static std::filesystem::path usual_folder();

    explicit ProgramFiles(std::filesystem::path folder = usual_folder(), uintmax_t limit = usual_limit)
        : _folder(std::move(folder)), _limit(limit)
    {}

    bool is_on() const { return !_folder.empty(); }
    /** Empty unless a whole file for exactly this key is there, and only this user can have written it. */
    Binary load(const std::string &key) const;
    /** Then removes the files that were used longest ago, down to the limit. */
    void store(const std::string &key, const Binary &binary) const;

private:
    std::filesystem::path path_of(const std::string &key) const;
    void trim() const;

    std::filesystem::path _folder;
    uintmax_t _limit;
};
} // namespace clfold::detail
