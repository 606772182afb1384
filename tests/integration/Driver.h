#pragma once

#include <atomic>
#include <cstddef>
#include <string>

/** This program defines some OpenCL calls itself, to watch the library and to play other drivers. They pass on to the
 * real ones. */
namespace clfold::validation::driver
{
/** References to buffers, kernels, programs and events that have not been released. */
extern std::atomic<long> references;
extern std::atomic<long> compilations;
extern std::atomic<long> kernels_made;
extern std::atomic<long> buffers_made;
extern std::atomic<long> arguments_set;

/** If not 0, every kernel has this limit, and a launch of a larger group fails. */
extern size_t kernel_limit;
extern bool fails_allocations;
extern bool rejects_binaries;
/** Added to the driver's version. */
extern std::string version_suffix;

/** Which cl_arm_import_memory the device has. A dma_buf is any file that can be mapped. Host memory must be aligned and
 *  have its pages to itself, and only kernels may touch an import. */
enum class Imports
{
    None,
    First,  ///< It knows only the type among the properties, and keeps a dma_buf coherent.
    Current ///< It sees a dma_buf as it was at the import, unless it is asked for coherence.
};
extern Imports imports;
} // namespace clfold::validation::driver
