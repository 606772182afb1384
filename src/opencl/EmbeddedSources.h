#pragma once

#include <string>
#include <string_view>

namespace clfold::detail
{
/** The text of a file under cl_kernels, by a path such as "clfold/engine/job.cl"; empty if there is none.
 *  The build generates it. */
std::string_view embedded_file(std::string_view path);

/** @p source, with each line that includes an embedded file replaced by that file, once. */
std::string with_embedded_files(const std::string &source);
} // namespace clfold::detail
