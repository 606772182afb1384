// Inputs of kinds that break reductions, each with its right answer spelt out.

#include "arm_compute/core/CL/kernels/CLReductionOperationKernel.h"
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "tests/harness/ReductionCase.h"

#include <cmath>

using namespace clfold;
using namespace clfold::validation;

namespace
{
using Op = ReductionOperation;
using T = DataType;
using Values = std::vector<Real>;
constexpr size_t gib = size_t{1} << 30U;

struct Hazard
{
    const char *name;
    ReduceInfo info;
    TensorInfo input;
    Values values; ///< Repeated to fill the input.
    Values expected;
    Real tolerance = 0;
    TensorInfo output{};
};

TensorInfo of(T type, const TensorShape &shape, QuantizationInfo quantization = {})
{
    return {shape, 1, type, quantization};
}

ReduceInfo ignoring(Op op)
{
    return {op, {}, false, T::UNKNOWN, NanPolicy::IGNORE};
}

Values counting(size_t count)
{
    Values values(count);
    std::iota(values.begin(), values.end(), 0);
    return values;
}

/** Not a fill, which can fault on NVIDIA's driver. */
void put(const CLTensor &tensor, size_t offset, const std::vector<cl_uchar> &bytes)
{
    CLScheduler::get().queue().enqueueWriteBuffer(tensor.cl_buffer(), CL_TRUE, offset, bytes.size(), bytes.data());
}

void check_hazards(const std::vector<Hazard> &hazards)
{
    for (const Hazard &hazard : hazards)
    {
        const auto body = [&](Random &) {
            const Values values =
                repeated(hazard.values, hazard.input.tensor_shape().total_size() * hazard.input.num_channels());
            expect_close(reduce(hazard.input, values, hazard.info, hazard.output), hazard.expected, hazard.tolerance);
        };
        run_case(std::string("hazard/") + hazard.name, body);
    }
}
} // namespace

TEST_CASE("hazards: floats keep their range and precision")
{
    check_hazards({
        {"half accumulator stalls", {Op::SUM, {1}}, of(T::F16, {16, 4096}), {1}, Values(16, 4096)},
        {"half sum overflows before the division",
         {Op::MEAN_SUM, {1, 2}},
         of(T::F16, {32, 112, 112}),
         {6},
         Values(32, 6)},
        {"half partial sums overflow", {Op::SUM}, of(T::F16, {1 << 18}), runs({{1 << 17, 1}, {1 << 17, -1}}), {0}},
        {"wider output", {Op::SUM, {}, false, T::F32}, of(T::F16, {12544}), {6}, {75264}},
        {"half rounds once", {Op::SUM}, of(T::F16, {3}), {2048, 1, 0.25}, {2050}},
        {"bfloat rounds to even", {Op::SUM, {0}}, of(T::BFLOAT16, {2, 2}), {256, 1, 258, 1}, {256, 260}},
        {"long chain drifts", {Op::SUM, {1}}, of(T::F32, {2, 1 << 20}), {0.1L}, {104857.6L, 104857.6L}, 1e-6L},
        {"one past a power of two", {Op::MIN, {0}}, of(T::F16, {16385, 2}), runs({{16384, 1}, {1, -1}}), {-1, -1}},
        {"product meets infinity times 0", {Op::PROD}, of(T::F32, {50}), runs({{49, 1e30L}, {1, 0}}), {0}},
        {"product leaves the range and returns",
         {Op::PROD},
         of(T::F32, {64}),
         runs({{32, 0x1p100L}, {32, 0x1p-100L}}),
         {1}},
        {"axes that are not neighbours", {Op::SUM, {0, 2}}, of(T::F32, {4, 3, 2}), counting(24), {60, 92, 124}},
    });
}

TEST_CASE("hazards: NaNs, infinities and ties")
{
    const TensorInfo three = of(T::F32, {3});
    check_hazards({
        {"finite starting value", {Op::MAX}, three, {-inf}, {-inf}},
        {"infinite sum", {Op::SUM}, of(T::F32, {1031}), {1, inf}, {inf}},
        {"NaN dropped by max", {Op::MAX}, three, {1, not_a_number, 2}, {not_a_number}},
        {"NaN in argmax", {Op::ARG_IDX_MAX}, three, {9, not_a_number, not_a_number}, {1}},
        {"argmax of infinities", {Op::ARG_IDX_MAX}, three, {-inf}, {0}},
        {"NaN ignored", ignoring(Op::MEAN_SUM), three, {1, not_a_number, 5}, {3}},
        {"mean of ignored NaNs", ignoring(Op::MEAN_SUM), three, {not_a_number}, {not_a_number}},
        {"sum of ignored NaNs", ignoring(Op::SUM), three, {not_a_number}, {0}},
        {"product of ignored NaNs", ignoring(Op::PROD), three, {not_a_number}, {1}},
        {"max of ignored NaNs", ignoring(Op::MAX), three, {not_a_number}, {not_a_number}},
        {"argmax of ignored NaNs", ignoring(Op::ARG_IDX_MAX), three, {not_a_number}, {0}},
        {"argmax past an ignored NaN", ignoring(Op::ARG_IDX_MAX), three, {not_a_number, -inf, -inf}, {1}},
        {"tie across work-groups", {Op::ARG_IDX_MAX}, of(T::F32, {300000}), runs({{5, 0}, {1, 1}, {289994, 0}}), {5}},
        {"last tie",
         {Op::ARG_IDX_MIN, {}, false, T::UNKNOWN, NanPolicy::PROPAGATE, TiePolicy::LAST},
         three,
         {1, 1, 7},
         {1}},
    });
}

TEST_CASE("hazards: integers and quantized values are exact")
{
    const QuantizationInfo unit(1, 0);
    check_hazards({
        {"integers through floats", {Op::MAX}, of(T::S32, {2}), {16777217, 0}, {16777217}},
        {"integer mean overflows", {Op::MEAN_SUM}, of(T::S32, {2}), {1 << 30}, {1 << 30}},
        {"integer mean truncates", {Op::MEAN_SUM}, of(T::S32, {2}), {-1, -2}, {-1}},
        {"a sum that is asked for in S32 wraps",
         {Op::SUM, {}, false, T::S32},
         of(T::S32, {2}),
         {INT32_MAX, 1},
         {INT32_MIN}},
        {"quantized sum saturates", {Op::SUM}, of(T::QASYMM8_SIGNED, {128}, unit), {2}, {127}},
        {"quantized sum passes 32 bits", {Op::SUM}, of(T::QASYMM8, {9000000}, unit), {255}, {255}},
        {"quantized offset", {Op::SUM}, of(T::QASYMM8, {2}, {1, 10}), {11, 12}, {13}},
        {"quantized mean rounds once",
         {Op::MEAN_SUM},
         of(T::QASYMM8, {4, 3}, unit),
         {1, 2, 2, 2, 2, 3, 3, 3, 2, 3, 3, 3},
         {2}},
        {"quantized mean rounds to nearest even",
         {Op::MEAN_SUM, {0}},
         of(T::QASYMM8_SIGNED, {4, 3}, unit),
         {-1, -2, -2, -2, -2, -2, -3, -3, 1, 1, 2, 2},
         {-2, -2, 2}},
        {"output scale",
         {Op::MEAN_SUM, {0}},
         of(T::QASYMM8, {3, 2}, unit),
         {7, 7, 3, 0, 2, 3},
         {145, 45},
         0,
         of(T::QASYMM8, {2}, {0.04F, 3})},
        {"signed sum of squares", {Op::SUM_SQUARE}, of(T::QASYMM8_SIGNED, {2}, {0.5F, 2}), {6, 6}, {18}},
    });
}

TEST_CASE("hazards: codes whose scale is applied last")
{
    const auto as_f32 = [](Op op) { return ReduceInfo{op, {}, false, T::F32}; };
    const auto codes = [](size_t length, float scale, int32_t zero) { return of(T::QASYMM8, {length}, {scale, zero}); };
    check_hazards({
        {"a product of codes that passes floats", as_f32(Op::PROD), codes(4000, 0x1p-20F, -1048448), {128}, {1}},
        {"a scale with a fraction", as_f32(Op::PROD), codes(40, 0.75F, 1), {3}, {std::pow(1.5L, 40)}, 1e-5L},
        {"a zero after an overflow", as_f32(Op::PROD), of(T::S32, {6}), {2e9, 2e9, 2e9, 2e9, 2e9, 0}, {0}},
        {"a norm of tiny steps", as_f32(Op::L2), codes(16, 0x1p-100F, 10), {13}, {12 * 0x1p-100L}},
        {"a logsumexp of huge steps", as_f32(Op::LOG_SUM_EXP), codes(64, 0x1p100F, 200), {0, 198}, {-0x1p101L}},
        {"a variance of equal bytes", as_f32(Op::VARIANCE), of(T::U8, {100000}), {255}, {0}},
        {"bytes far from their zero", as_f32(Op::VARIANCE), codes(4096, 2, -8000000), {254, 255}, {1}},
    });
}

TEST_CASE("hazards: a long sum with no split keeps its accuracy")
{
    const auto body = [](Random &) {
        TestTensor input(of(T::F32, {1 << 22}));
        TestTensor output(of(T::F32, {1}));
        input.fill([] { return 0.1L; });
        CLReductionOperationKernel kernel;
        kernel.configure(&input, &output, 0, Op::SUM);
        CLScheduler::get().enqueue(kernel);
        output.fetch();
        CHECK(std::abs(output.values()[0] / 419430.4L - 1) < 1e-6L);
    };
    run_case("hazard/unsplit chain", body);
}

TEST_CASE("hazards: norms, logarithms and variance")
{
    const Values magnitudes = runs({{500, 1e-30L}, {500, 1}, {1, 3e20L}, {500, 1e10L}, {1, 4e20L}});
    check_hazards({
        {"squares overflow", {Op::L2}, of(T::F32, {1502}), magnitudes, {5e20L}, 1e-6L},
        {"squares underflow", {Op::L2}, of(T::F32, {100}), {3e-30L, 4e-30L, 0, 0}, {25e-30L}, 1e-6L},
        {"an infinite norm", {Op::L2}, of(T::F32, {100}), {1e-30L, -inf}, {inf}},
        {"complex magnitude", {Op::L1, {0}}, TensorInfo({2, 2}, 2, T::F32), {3, -4, -1, 2, 0, 0, 0, -1}, {10, 1}},
        {"exponentials overflow", {Op::LOG_SUM_EXP}, of(T::F32, {100}), {1000}, {1000 + std::log(100.0L)}, 1e-6L},
        {"exponentials underflow",
         {Op::LOG_SUM_EXP},
         of(T::F32, {100}),
         {-1000, -inf},
         {-1000 + std::log(50.0L)},
         1e-6L},
        {"an infinite exponential", {Op::LOG_SUM_EXP}, of(T::F32, {100}), {1000, inf}, {inf}},
        {"variance cancels", {Op::VARIANCE}, of(T::F32, {768}), {1000.125, 999.875}, {0.015625}, 1e-3L},
        {"an outlier comes first",
         {Op::VARIANCE},
         of(T::F32, {1000000}),
         runs({{1, 1000}, {999999, 0}}),
         {0.999999L},
         1e-5L},
        {"the squares' sum overflows", {Op::VARIANCE}, of(T::F32, {768}), {1e19L, -1e19L}, {1e38L}, 1e-5L},
        {"the largest magnitude in each lane of a vector",
         {Op::ABS_MAX, {0}},
         of(T::U8, {256, 257}),
         runs({{1, 200}, {256, 7}}),
         runs({{256, 200}, {1, 7}})},
        {"the magnitude of the lowest byte", {Op::ABS_MAX}, of(T::S8, {100}), {5, -128}, {128}},
        {"the magnitude of the lowest S32",
         {Op::L1, {}, false, T::S64},
         of(T::S32, {100}),
         {INT32_MIN},
         {100 * 2147483648.0L}},
    });
}

TEST_CASE("hazards: positions past 32 bits")
{
    const auto far_rows = [](Random &) {
        // Only three rows of the buffer are ever touched.
        const size_t pitch = gib + 3;
        TensorInfo info;
        info.init(TensorShape(1000, 3), 1, T::U8, Strides(1, pitch), 0, 2 * pitch + 1000);
        if (info.total_size() > profile().max_buffer_bytes)
            skip("the device has no buffer of 2 GiB");
        CLTensor input;
        input.allocator()->init(info);
        input.allocator()->allocate();
        for (const size_t row : {0U, 1U, 2U})
            put(input, row * pitch, std::vector<cl_uchar>(1000, static_cast<cl_uchar>(row + 1)));
        TestTensor output(of(T::S32, {3}));
        CLReduce sum;
        sum.configure(&input, &output, {Op::SUM, {0}});
        sum.run();
        output.fetch();
        CHECK(output.values() == Values{1000, 2000, 3000});
    };
    run_case("hazard/rows 1 GiB apart", far_rows);

    const auto many_elements = [](Random &) {
        const size_t count = 4 * gib + 4099;
        if (!settings().full || count > profile().max_buffer_bytes)
            skip(settings().full ? "the device has no buffer of 4 GiB" : "2^32 elements are only for --full");
        CLTensor input;
        input.allocator()->init(of(T::U8, {count}));
        input.allocator()->allocate();
        std::vector<cl_uchar> ones(gib / 8, 1);
        for (size_t start = 0; start < count; start += ones.size())
        {
            ones.resize(std::min(ones.size(), count - start));
            put(input, start, ones);
        }
        put(input, count - 2, {3});
        for (const auto &[op, expected] : {std::pair{Op::SUM, count + 2}, {Op::ARG_IDX_MAX, count - 2}})
        {
            TestTensor output(of(T::S64, {1}));
            CLReduce function;
            function.configure(&input, &output, {op});
            function.run();
            output.fetch();
            CHECK(output.values() == Values{static_cast<Real>(expected)});
        }
    };
    run_case("hazard/more than 2^32 elements", many_elements);
}
