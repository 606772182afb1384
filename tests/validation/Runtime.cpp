#include "arm_compute/core/CL/kernels/CLReductionOperationKernel.h"
#include "arm_compute/runtime/CL/CLArray.h"
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLSubTensor.h"
#include "tests/harness/ReductionCase.h"

using namespace clfold;
using namespace clfold::validation;

namespace
{
using Op = ReductionOperation;
using Values = std::vector<Real>;

thread_local size_t heap_allocations = 0;

TensorInfo floats(const TensorShape &shape)
{
    return {shape, 1, DataType::F32};
}

void count_up(TestTensor &tensor)
{
    tensor.fill([next = Real{0}]() mutable { return next++; });
}

/** Doubles a tensor and adds a table's values, as a user's own kernel would. */
class ScaleKernel : public ICLKernel
{
public:
    void configure(ICLTensor *tensor, const ICLArray<float> *table)
    {
        const char *const source = R"(
            kernel void scale(global uchar *data, uint sx, uint step_x, uint sy, uint step_y, uint offset,
                              global uchar *table, uint table_stride, uint table_step, uint table_offset, float more)
            {
                global float *x = (global float *)(data + offset + get_global_id(0) * step_x + get_global_id(1) * step_y);
                *x = *x * FACTOR + *(global float *)(table + table_offset + get_global_id(0) * table_step) + more;
            })";
        CLBuildOptions options;
        options.add_option_if_else(true, "-DFACTOR=2", "-DFACTOR=3");
        _kernel = CLKernelLibrary::get().get_compile_context().create_kernel("scale", source, options.options());
        _tensor = tensor;
        _table = table;
        Window window;
        window.use_tensor_dimensions(tensor->info()->tensor_shape());
        configure_internal(window, cl::NDRange(3, 1)); // it does not divide the window
    }

    void run(const Window &window, cl::CommandQueue &queue) override
    {
        Window slice = window.first_slice_window_2D();
        do
        {
            unsigned int idx = 0;
            add_2D_tensor_argument(idx, _tensor, slice);
            add_1D_array_argument(idx, _table, Strides(sizeof(float)), 1, slice);
            CHECK(idx == num_arguments_per_2D_tensor() + num_arguments_per_1D_array());
            add_argument(idx, 0.5F);
            enqueue(queue, *this, slice, lws_hint());
        } while (window.slide_window_slice_2D(slice));
    }

private:
    ICLTensor *_tensor = nullptr;
    const ICLArray<float> *_table = nullptr;
};
} // namespace

// Counted, to show that run() does not use the heap.
void *operator new(size_t size, const std::nothrow_t & /*tag*/) noexcept
{
    ++heap_allocations;
    return std::malloc(size);
}

void *operator new(size_t size)
{
    void *const memory = operator new(size, std::nothrow);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void operator delete(void *memory) noexcept
{
    std::free(memory);
}

void operator delete(void *memory, size_t /*size*/) noexcept
{
    std::free(memory);
}

DEVICE_TEST("runtime/ACL's functions")
{
    TestTensor input(floats({4, 3, 2}));
    count_up(input);
    TestTensor sums(floats({4, 1, 2}));
    TestTensor means(floats({3}));
    TestTensor indices(TensorInfo(TensorShape(4, 3), 1, DataType::U32));
    TestTensor divided(floats({1, 3, 2}));
    CLReductionOperation sum;
    sum.configure(&input, &sums, 1, Op::SUM);
    CLReduceMean mean(nullptr);
    mean.configure(&input, Coordinates(0, -1), false, &means);
    CLArgMinMaxLayer argmax;
    argmax.configure(&input, -1, &indices, Op::ARG_IDX_MAX);
    CLReductionOperationKernel kernel;
    kernel.configure(&input, &divided, 0, Op::MEAN_SUM, 2);
    CLReductionOperationKernel moved = std::move(kernel);

    for (IFunction *function : std::initializer_list<IFunction *>{&sum, &mean, &argmax})
        function->run();
    CLScheduler::get().enqueue(moved);
    for (TestTensor *output : {&sums, &means, &indices, &divided})
        output->fetch();
    CHECK(sums.values() == Values{12, 15, 18, 21, 48, 51, 54, 57});
    CHECK(means.values() == Values{7.5, 11.5, 15.5});
    CHECK(indices.values() == Values(12, 1));
    CHECK(divided.values() == Values{3, 11, 19, 27, 35, 43});
    CHECK(moved.border_size().empty());
}

DEVICE_TEST("runtime/run builds and allocates nothing, and repeats its bits")
{
    const ReductionCase test{{Op::SUM}, floats({1050011})};
    TestTensor input(test.input);
    input.fill(values_for(test, random));
    TestTensor output(floats({1}));
    CLReduce sum;
    sum.configure(&input, &output, test.info);
    CHECK(sum.plan().workspace_bytes > 0);
    CHECK(sum.plan().stages.size() == (profile().device_fences ? 1 : 2));
    sum.run();
    output.fetch();
    const std::vector<uint8_t> first = output.bytes();

    const CLCompileContext &context = CLKernelLibrary::get().get_compile_context();
    TestTensor keys(floats({4096, 8}).set_changing_dimensions(Coordinates(0)));
    CLSoftmax softmax;
    softmax.configure(&keys, nullptr, &keys);
    const size_t programs = context.num_built_programs();
    heap_allocations = 0;
    sum.run();
    for (size_t length = 4096; length > 0; length /= 3)
    {
        keys.info()->set_lengths(TensorShape(length, 8), keys.info()->strides_in_bytes());
        softmax.run();
    }
    const size_t allocations = heap_allocations;
    // A driver written in C++ would add its own.
    if (context.get_device().getInfo<CL_DEVICE_VERSION>().find("PoCL") != std::string::npos)
        CHECK(allocations == 0);
    CHECK(context.num_built_programs() == programs);
    output.fetch();
    CHECK(output.bytes() == first);
}

DEVICE_TEST("runtime/padding and allocation after configure")
{
    CLTensor input;
    CLTensor output;
    input.allocator()->init(floats({5, 4}));
    CLSubTensor box(&input, TensorShape(3, 2), Coordinates(1, 2));
    CLReduce sum;
    sum.configure(&box, &output, {Op::SUM, {0}});
    CHECK(output.info()->tensor_shape() == TensorShape(2));
    CHECK_ERROR(sum.run(), "the input is not allocated");

    input.info()->extend_padding(PaddingSize(1, 3, 0, 2));
    input.allocator()->allocate();
    output.allocator()->allocate();
    input.map();
    for (int n = 0; n < 20; ++n)
        *reinterpret_cast<float *>(input.ptr_to_element({n % 5, n / 5})) = static_cast<float>(n);
    input.unmap();
    sum.run();
    CLTensor moved = std::move(output);
    moved.map();
    CHECK(*reinterpret_cast<float *>(moved.ptr_to_element({0})) == 36);
    CHECK(*reinterpret_cast<float *>(moved.ptr_to_element({1})) == 51);
}

DEVICE_TEST("runtime/an output may interleave with its input, but not overlap it")
{
    TestTensor parent(floats({4, 3}));
    count_up(parent);
    CLSubTensor left(&parent, TensorShape(3, 3), Coordinates(0, 0));
    CLSubTensor last_column(&parent, TensorShape(1, 3), Coordinates(3, 0));
    CLSubTensor third_column(&parent, TensorShape(1, 3), Coordinates(2, 0));
    CLReductionOperation sum;
    sum.configure(&left, &third_column, 0, Op::SUM);
    CHECK_ERROR(sum.run(), "the output, from byte 8, overlaps the input, from byte 0");
    sum.configure(&left, &last_column, 0, Op::SUM);
    sum.run();
    parent.fetch();
    CHECK(parent.values() == Values{0, 1, 2, 3, 4, 5, 6, 15, 8, 9, 10, 27});
    CHECK_ERROR(CLSubTensor(&parent, TensorShape(2, 3), Coordinates(3, 0)), "does not fit its parent of shape (4, 3)");
}

DEVICE_TEST("runtime/a host pointer that is not aligned for a vector")
{
    std::vector<float> host(1200, 1);
    const size_t skew = reinterpret_cast<uintptr_t>(host.data()) % 16 == 0 ? 1 : 0;
    CLTensor input;
    input.allocator()->init(floats({1031}));
    const cl::Buffer buffer(CLScheduler::get().context(), CL_MEM_USE_HOST_PTR, 1031 * sizeof(float), &host[skew]);
    REQUIRE(input.allocator()->import_memory(buffer));
    TestTensor output(floats({1}));
    CLReduce sum;
    sum.configure(&input, &output, {Op::SUM});
    sum.run();
    output.fetch();
    CHECK(output.values() == Values{1031});
}

DEVICE_TEST("runtime/bad buffers and programs are refused with the values")
{
    CLReduce sum;
    CHECK_ERROR(sum.run(), "not configured");
    TestTensor output(floats({1}));
    CLTensor input;
    input.allocator()->init(floats({100}));
    const cl::Buffer small(CLScheduler::get().context(), CL_MEM_READ_WRITE, 396);
    CHECK_ERROR(input.allocator()->import_memory(small).throw_if_error(), "a buffer of 396 bytes for a tensor of 400");

    input.allocator()->init(floats({99}));
    REQUIRE(input.allocator()->import_memory(small));
    input.allocator()->init(floats({100}));
    sum.configure(&input, &output, {Op::SUM});
    CHECK_ERROR(sum.run(), "the input needs 400 bytes from byte 0, but its buffer has 396");
    output.expect_unchanged();

    CLTensor huge;
    huge.allocator()->init(floats({1 << 30, 1 << 30}));
    CHECK_ERROR(huge.allocator()->allocate(), "cannot allocate 4611686018427387904 bytes");
    CHECK_ERROR(huge.map(), "not allocated");
    CHECK_ERROR(sum.configure(nullptr, &output, {Op::SUM}), "the input is null");
    CHECK_ERROR(CLKernelLibrary::get().get_compile_context().create_kernel("k", "kernel void k(void) { misspelt(); }"),
                "misspelt");
}

DEVICE_TEST("runtime/a user's own kernel")
{
    TestTensor tensor(viewed(floats({2, 2, 2}), {1, 1, 3}));
    count_up(tensor);
    CLArray<float> table(2);
    table.map();
    table.buffer()[0] = 100;
    table.buffer()[1] = 200;
    table.unmap();
    ScaleKernel kernel;
    kernel.configure(&tensor, &table);
    CLScheduler::get().enqueue(kernel);
    CLScheduler::get().enqueue_sync_event().wait();
    tensor.fetch();
    CHECK(tensor.values() == Values{100.5, 202.5, 104.5, 206.5, 108.5, 210.5, 112.5, 214.5});

    Window far = kernel.window();
    far.set(2, {1 << 30, (1 << 30) + 1});
    CHECK_ERROR(kernel.run(far, CLScheduler::get().queue()), "does not fit 32 bits");
}
