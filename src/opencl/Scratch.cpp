#include "src/opencl/Scratch.h"

#include "src/opencl/Driver.h"

#include <atomic>

namespace clfold::detail
{
uint64_t new_version()
{
    static std::atomic<uint64_t> last{0};
    return ++last;
}

Scratch::Scratch(const cl::Context &context, uint64_t counter_bytes, uint64_t workspace_bytes)
    : _counter_bytes(counter_bytes), _workspace_bytes(workspace_bytes), _version(new_version())
{
    std::vector<char> zeros(as_size(counter_bytes + workspace_bytes));
    const auto create = [&] { return make_buffer(context, CL_MEM_READ_WRITE, zeros.size(), zeros.data()); };
    if (!zeros.empty())
        _buffer = call_driver(create, "allocate ", zeros.size(), " bytes of scratch memory");
}
} // namespace clfold::detail
