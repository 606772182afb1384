// cl_arm_import_memory, on a stand-in that holds the library to that extension's rules.

#include "tests/integration/Driver.h"
#include "tests/integration/Sum.h"

#include <sys/mman.h>
#include <unistd.h>

using namespace clfold;
using namespace clfold::validation;

namespace
{
constexpr size_t length = 256;
constexpr size_t bytes = length * sizeof(float);

struct ImportedSum
{
    ImportedSum() : output(dense({1}, elements[0]))
    {
        input.allocator()->init(dense({length}, elements[0]));
        sum.configure(&input, &output, {ReductionOperation::SUM});
    }

    Real result()
    {
        sum.run();
        output.fetch();
        return output.values()[0];
    }

    void fill_by_mapping(float value)
    {
        input.map();
        std::fill_n(reinterpret_cast<float *>(input.buffer()), length, value);
        input.unmap();
    }

    CLTensor input;
    TestTensor output;
    CLReduce sum;
};
} // namespace

DEVICE_TEST("imports/host memory is aligned, has its pages to itself, and can be mapped")
{
    alignas(4096) std::array<float, 2 * length> host{};
    host.fill(2);
    ImportedSum first;
    const auto import = [&](ImportedSum &into, size_t start, size_t size) {
        return into.input.allocator()->import_host_memory(&host.at(start), size);
    };
    CHECK(import(first, 0, bytes).error_code() == ErrorCode::UNSUPPORTED_EXTENSION_USE);

    const Setting importing(driver::imports, driver::Imports::Current);
    CHECK_ERROR(import(first, 0, 16).throw_if_error(), "a buffer of 16 bytes for a tensor of 1024");
    CHECK_ERROR(import(first, 1, bytes).throw_if_error(), "must start on a line of the cache");
    for (int frame = 0; frame < 2; ++frame)
        import(first, 0, bytes).throw_if_error();
    CHECK(first.result() == 2 * length);
    first.fill_by_mapping(3);
    CHECK(host[0] == 3);
    CHECK(first.result() == 3 * length);

    ImportedSum second;
    CHECK_ERROR(import(second, length, bytes).throw_if_error(), "share a page");
    first.sum = CLReduce();
    first.input.allocator()->free();
    import(second, length, bytes).throw_if_error();
    CHECK(second.result() == 2 * length);
}

DEVICE_TEST("imports/a dma_buf is coherent with the host, on old drivers and new")
{
    for (const driver::Imports version : {driver::Imports::First, driver::Imports::Current})
    {
        const Setting importing(driver::imports, version);
        ImportedSum frame;
        CHECK_ERROR(frame.input.allocator()->import_dma_buf(-1, bytes).throw_if_error(),
                    "cannot import the dma_buf -1");
        const int descriptor = memfd_create("frame", 0);
        REQUIRE(ftruncate(descriptor, bytes) == 0);
        frame.input.allocator()->import_dma_buf(descriptor, bytes).throw_if_error();
        const std::vector<float> threes(length, 3);
        REQUIRE(write(descriptor, threes.data(), bytes) == static_cast<ssize_t>(bytes));
        close(descriptor);
        CHECK(frame.result() == 3 * length);
        frame.fill_by_mapping(4);
        CHECK(frame.result() == 4 * length);
    }
}

DEVICE_TEST("imports/a routine writes its zeros to imported memory")
{
    const Setting importing(driver::imports, driver::Imports::Current);
    alignas(4096) std::array<float, length> host{5, 5, 5};
    ImportedSum results;
    results.input.allocator()->import_host_memory(host.data(), bytes).throw_if_error();
    CHECK_SUCCEEDS(clfold_asum_strided_batched(CLBlastPrecisionSingle, 0, results.input.cl_buffer()(), 0, nullptr, 0, 1,
                                               0, 2, c_queue(), nullptr));
    results.input.map();
    CHECK(std::vector(host.begin(), host.begin() + 3) == std::vector<float>{0, 0, 5});
}
