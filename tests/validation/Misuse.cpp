// Ordinary mistakes with the classes. Each gives the right answer, or an error that names the cause.

#include "arm_compute/core/CL/kernels/CLReductionOperationKernel.h"
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLSubTensor.h"
#include "tests/harness/Routines.h"

using namespace clfold;
using namespace clfold::validation;

namespace
{
using Values = std::vector<Real>;
const ReduceInfo row_sums{ReductionOperation::SUM, {0}, true, DataType::F32};

/** Four rows of eight ones, and a function that sums them. */
struct Sums
{
    Sums() : input(std::make_unique<TestTensor>(dense({8, 4}, elements[0]))), output(dense({1, 4}, elements[0]))
    {
        input->fill([] { return 1; });
        function.configure(input.get(), &output, row_sums);
    }

    Values run()
    {
        function.run();
        output.fetch();
        return output.values();
    }

    std::unique_ptr<TestTensor> input;
    TestTensor output;
    CLReduce function;
};

cl::Buffer buffer_with(cl_mem_flags flags)
{
    return {CLScheduler::get().context(), flags, size_t{1} << 20U};
}
} // namespace

DEVICE_TEST("misuse/a tensor that is still mapped")
{
    Sums sums;
    CLReductionOperationKernel kernel;
    kernel.configure(sums.input.get(), &sums.output, 0, ReductionOperation::SUM);
    sums.input->map();
    CHECK_ERROR(sums.run(), "the input is still mapped: call unmap()");
    sums.input->unmap();
    sums.output.map();
    CHECK_ERROR(CLScheduler::get().enqueue(kernel), "the output is still mapped");
    sums.output.unmap();
    CHECK(sums.run() == Values(4, 8));
}

DEVICE_TEST("misuse/a sub-tensor follows its parent's quantization")
{
    TestTensor parent(TensorInfo({8, 4}, 1, DataType::QASYMM8, {1, 0}));
    parent.fill([] { return 10; });
    CLSubTensor part(&parent, TensorShape(8, 2), Coordinates(0, 1));
    TestTensor output(dense({1, 2}, elements[0]));
    CLReduce sum;
    const auto run = [&] {
        sum.run();
        output.fetch();
        return output.values()[0];
    };
    parent.info()->set_quantization_info({0.5F, 0});
    sum.configure(&part, &output, row_sums);
    CHECK(run() == 40);
    part.info()->set_quantization_info({2, 0});
    CHECK(run() == 160);
    parent.info()->set_quantization_info({1, 4});
    CHECK(run() == 48);
}

DEVICE_TEST("misuse/an import forgets an earlier one's offset")
{
    Sums sums;
    TestTensor frames(dense({64}, elements[0]));
    frames.fill(runs({{32, 1}, {32, 2}}));
    CLTensorAllocator &allocator = *sums.input->allocator();
    allocator.import_memory(frames.cl_buffer(), 128).throw_if_error();
    CHECK(sums.run() == Values(4, 16));
    allocator.import_memory(frames.cl_buffer()).throw_if_error();
    CHECK(sums.run() == Values(4, 8));
    allocator.import_memory(frames.cl_buffer(), 128).throw_if_error();
    CHECK_ERROR(allocator.allocate(), "holds imported memory: call free()");
    allocator.free();
    allocator.allocate();
    CHECK(allocator.cl_data().getInfo<CL_MEM_SIZE>() == 128);
    CHECK(allocator.info().offset_first_element_in_bytes() == 0);
}

DEVICE_TEST("misuse/a tensor that is moved or destroyed")
{
    Sums sums;
    CLTensor other;
    other.allocator()->init(*sums.input->info());
    other.allocator()->allocate();
    other = std::move(*sums.input);
    CHECK_ERROR(sums.run(), "the input was destroyed or moved after configure()");
    static_cast<CLTensor &>(*sums.input) = std::move(other);
    sums.function.configure(sums.input.get(), &sums.output, row_sums);
    CHECK(sums.run() == Values(4, 8));

    CLSubTensor part(sums.input.get(), TensorShape(8, 2), Coordinates(0, 1));
    sums.input.reset();
    CHECK_ERROR(sums.run(), "the input was destroyed or moved");
    CHECK_ERROR(part.info(), "the parent of a sub-tensor was destroyed or moved");

    std::vector<CLTensor> tensors(2);
    tensors[0].allocator()->init(dense({8, 4}, elements[0]));
    sums.function.configure(tensors.data(), &tensors[1], row_sums);
    std::swap(tensors[0], tensors[1]);
    CHECK_ERROR(sums.function.run(), "the input was destroyed or moved");
    sums.function.configure(&tensors[1], tensors.data(), row_sums);
    tensors.resize(1000);
    CHECK_ERROR(sums.function.run(), "as when a std::vector grows");
}

DEVICE_TEST("misuse/a second allocate keeps the data")
{
    Sums sums;
    cl_mem first = sums.input->cl_buffer()();
    sums.input->allocator()->allocate();
    CHECK(sums.input->cl_buffer()() == first);
    CHECK(sums.run() == Values(4, 8));
    sums.input->allocator()->init(dense({100}, elements[0]));
    sums.input->allocator()->allocate();
    CHECK(sums.input->cl_buffer().getInfo<CL_MEM_SIZE>() == 400);
}

DEVICE_TEST("misuse/a buffer whose flags forbid its use")
{
    const cl::Buffer constants = buffer_with(CL_MEM_READ_ONLY);
    const cl::Buffer results = buffer_with(CL_MEM_WRITE_ONLY);
    Sums sums;
    sums.output.allocator()->import_memory(constants).throw_if_error();
    CHECK_ERROR(sums.function.run(), "the output is written, but its buffer is CL_MEM_READ_ONLY");
    sums.input->allocator()->import_memory(results).throw_if_error();
    CHECK_ERROR(sums.function.run(), "the input is read, but its buffer is CL_MEM_WRITE_ONLY");

    const cl::Buffer data = buffer_with(CL_MEM_READ_WRITE);
    const clfold_vector listed{data(), 0};
    constexpr CLBlastPrecision single = CLBlastPrecisionSingle;
    CHECK_FAILS(clfold_asum_strided_batched(single, 8, constants(), 0, data(), 0, 1, 0, 1, c_queue(), nullptr),
                CLBlastInvalidValue, "results is written, but its buffer is CL_MEM_READ_ONLY");
    CHECK_FAILS(clfold_asum_batched(single, 8, constants(), 0, &listed, 1, 1, c_queue(), nullptr), CLBlastInvalidValue,
                "results is written");
}
