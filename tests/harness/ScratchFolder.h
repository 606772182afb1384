#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>

namespace clfold::validation
{
/** A new folder, which goes with all in it. */
class ScratchFolder
{
public:
    ScratchFolder() : _path(std::filesystem::temp_directory_path() / "clfold-XXXXXX")
    {
        if (mkdtemp(_path.data()) == nullptr)
            throw std::runtime_error("cannot make " + _path);
    }
    ScratchFolder(const ScratchFolder &) = delete;
    ScratchFolder &operator=(const ScratchFolder &) = delete;
    ~ScratchFolder()
    {
        std::error_code ignored;
        std::filesystem::remove_all(_path, ignored);
    }

    std::string operator/(const std::string &name) const { return std::filesystem::path(_path) / name; }
    void write(const std::string &name, const std::string &content) const
    {
        std::ofstream(*this / name, std::ios::binary) << content;
    }
    std::string read(const std::string &name) const
    {
        std::ostringstream content;
        content << std::ifstream(*this / name, std::ios::binary).rdbuf();
        return content.str();
    }

private:
    std::string _path;
};
} // namespace clfold::validation
