#include "arm_compute/core/CL/kernels/CLReductionOperationKernel.h"
#include "arm_compute/core/Helpers.h"
#include "src/core/Require.h"
#include "tests/harness/Layouts.h"
#include "tests/harness/ReductionCase.h"
#include "tests/reference/Reduction.h"

using namespace clfold;
using namespace clfold::validation;

namespace
{
Window random_part(const Window &whole, Random &random)
{
    Window part = whole;
    for (size_t d = 0; d < MAX_DIMS; ++d)
    {
        const auto below = [&](int64_t end) { return std::uniform_int_distribution<int64_t>(0, end - 1)(random); };
        const int64_t start = below(whole[d].end());
        if (random() % 3 != 0)
            part.set(d, {start, start + 1 + below(whole[d].end() - start), random() % 3 == 0 ? 2 + below(2) : 1});
    }
    return part;
}

void check_part(const ReductionCase &test, Random &random)
{
    TestTensor input(test.input);
    input.fill(values_for(test, random));
    TestTensor output(output_for(test));
    CLReductionOperationKernel kernel;
    kernel.configure(&input, &output, static_cast<unsigned int>(test.info.axes[0]), test.info.op);
    const Window part = random_part(kernel.window(), random);
    kernel.run(part, CLScheduler::get().queue());
    output.fetch(part);

    reference::Verdict verdict;
    const TensorInfo numbering(output.info()->tensor_shape(), 1, DataType::U8);
    const reference::Tensor given = input.on_host();
    const reference::Tensor got = output.on_host();
    execute_window_loop(part, [&](const Coordinates &position) {
        reference::check_reduction(test.info, given, got, numbering.offset_element_in_bytes(position),
                                   verdict.comparing());
    });
    expect_right(verdict);
}
} // namespace

TEST_CASE("windows: a kernel writes exactly the outputs of a sub-window")
{
    std::vector<Layout> all = layouts();
    all.push_back({"two-inner-axes", "tile", TensorShape(2, 3, 5, 40, 3), Coordinates(2)});
    all.push_back({"two-narrow-axes", "narrow", TensorShape(2, 3, 3001, 4), Coordinates(2)});
    for (const Layout &layout : all)
    {
        if (layout.axes.num_dimensions() > 1 || layout.traversal == "split")
            continue;
        const ReductionCase test{{ReductionOperation::SUM, layout.axes, true},
                                 viewed(dense(layout.shape, elements[0]), layout.input),
                                 layout.output};
        for (int n = 0; n < (settings().full ? 40 : 8); ++n)
            run_case(detail::text("window/", layout.name, "/", n), [&](Random &random) { check_part(test, random); });
    }
}

TEST_CASE("windows: an empty one writes nothing, and one outside the kernel's is refused")
{
    const auto body = [](Random &) {
        TestTensor input(TensorInfo(TensorShape(64, 4), 1, DataType::F32));
        TestTensor output(TensorInfo(TensorShape(1, 4), 1, DataType::F32));
        input.fill([] { return 1; });
        CLReductionOperationKernel kernel;
        kernel.configure(&input, &output, 0, ReductionOperation::SUM);
        Window window = kernel.window();
        window.set(1, {0, 5});
        CHECK_ERROR(kernel.run(window, CLScheduler::get().queue()), "[0, 5) with step 1 in dimension 1");
        window.set(1, {2, 2});
        kernel.run(window, CLScheduler::get().queue());
        output.fetch(window);
    };
    run_case("window/empty and outside", body);
}

DEVICE_TEST("window/an output that was imported after configure keeps its offset")
{
    TestTensor input(TensorInfo(TensorShape(64, 4), 1, DataType::F32));
    TestTensor memory(TensorInfo(TensorShape(8), 1, DataType::F32));
    input.fill([] { return 1; });
    memory.fill([] { return 0; });
    CLTensor output;
    CLReductionOperationKernel kernel;
    kernel.configure(&input, &output, 0, ReductionOperation::SUM);
    output.allocator()->import_memory(memory.cl_buffer(), 16).throw_if_error();
    Window window = kernel.window();
    window.set(1, {1, 3});
    kernel.run(window, CLScheduler::get().queue());
    memory.fetch();
    CHECK(memory.values() == std::vector<Real>{0, 0, 0, 0, 0, 64, 64, 0});
}
