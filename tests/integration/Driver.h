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
extern std::atomic<long> buffers_made;

/** If not 0, every kernel has this limit, and a launch of a larger group fails. */
extern size_t kernel_limit;
extern bool fails_allocations;
extern bool rejects_binaries;
/** Added to the driver's version. */
extern std::string version_suffix;
/** Whether the device has cl_arm_import_memory. A dma_buf is then any file that can be mapped. */
extern bool imports_memory;
} // namespace clfold::validation::driver
