#include "src/opencl/EmbeddedSources.h"

#include "src/core/Require.h"

#include <filesystem>
#include <set>

namespace clfold::detail
{
namespace
{
// NOLINTNEXTLINE(misc-no-recursion): as deep as the includes
std::string expand(std::string_view source, const std::filesystem::path &path, std::set<std::string> &seen)
{
    const std::string directive = "#include \"";
    std::istringstream lines{std::string(source)};
    std::string result;
    size_t number = 0;
    for (std::string line; std::getline(lines, line);)
    {
        ++number;
        std::string file;
        if (line.rfind(directive, 0) == 0)
        {
            const std::string name = line.substr(directive.size(), line.rfind('"') - directive.size());
            file = (path.parent_path() / name).lexically_normal();
        }
        if (file.empty() || embedded_file(file).empty())
            result += line;
        else if (seen.insert(file).second)
            result += text("#line 1 \"", file, "\"\n", expand(embedded_file(file), file, seen), "#line ", number + 1,
                           " ", path);
        result += '\n';
    }
    return result;
}
} // namespace

std::string with_embedded_files(const std::string &source)
{
    std::set<std::string> seen;
    return expand(source, "source", seen);
}
} // namespace clfold::detail
