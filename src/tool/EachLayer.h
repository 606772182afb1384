#pragma once

#include "src/opencl/Driver.h"
#include "src/tool/Layer.h"

#include <cstdio>

namespace clfold::tool
{
/** Prints a line for each layer: its name, then what @p report returns or why it throws. Throws at the end if any did.
 */
template <typename Report>
void report_each(const std::vector<Layer> &layers, const char *failure, Report report)
{
    std::vector<std::string> failed;
    size_t number = 0;
    for (const Layer &layer : layers)
    {
        std::printf("%4zu/%-4zu %-26s ", ++number, layers.size(), layer.name.c_str());
        std::fflush(stdout);
        std::string line;
        const Status status =
            detail::status_of([&] { line = detail::call_driver([&] { return report(layer); }, "run it"); });
        std::puts((status ? line : failure + (": " + status.error_description())).c_str());
        if (!status)
            failed.push_back(layer.name);
    }
    detail::require(failed.empty(), failed.size(), " of ", layers.size(), " layers ", failure, ": ",
                    detail::listed(failed));
}
} // namespace clfold::tool
