#include "arm_compute/core/CL/kernels/CLReductionOperationKernel.h"
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "src/core/Require.h"
#include "src/describe/Reduction.h"
#include "tests/unit/Refusals.h"

using namespace arm_compute;

namespace
{
using Op = ReductionOperation;
using T = DataType;

Status reduce(const TensorInfo &input, const ReduceInfo &info, const TensorInfo &output = {})
{
    return CLReduce::validate(&input, &output, info);
}

Status acl_reduce(const TensorInfo &input, const TensorInfo &output, unsigned int axis, Op op, bool keep_dims = true)
{
    return CLReductionOperation::validate(&input, &output, axis, op, keep_dims);
}

TensorInfo of(T type, const TensorShape &shape, size_t channels = 1)
{
    return {shape, channels, type};
}

TensorInfo strided(const TensorShape &shape, const Strides &strides, size_t offset, size_t total)
{
    TensorInfo info;
    info.init(shape, 1, T::F32, strides, offset, total);
    return info;
}
} // namespace

TEST_CASE("validate needs no device, and changes nothing")
{
    const TensorInfo output;
    CHECK(bool(reduce(of(T::F16, {8, 4}), {Op::SUM, {0}}, output)));
    CHECK(output.total_size() == 0);
    CHECK_REFUSED(CLReduce::validate(nullptr, &output, {}), "the input is null");
}

TEST_CASE("bad shapes and axes are refused with the values")
{
    const TensorInfo input = of(T::F32, {8, 4});
    CHECK_REFUSED(reduce(input, {Op::SUM, {0}}, of(T::F32, {1, 4})),
                  "(1, 4), but reducing (8, 4) over those axes gives (4)");
    CHECK_REFUSED(reduce(input, {Op::SUM, {0}, true}, of(T::F32, {4})), "gives (1, 4)");
    CHECK_REFUSED(reduce(input, {Op::SUM, {-3}}), "axis -3 is outside [-2, 6)");
    CHECK_REFUSED(reduce(input, {Op::SUM, {1, -1}}), "axis 1 is repeated");
    CHECK_REFUSED(reduce(of(T::F32, {8, 0}), {Op::ARG_IDX_MAX}), "argmax has no result over an axis of length 0");
    CHECK_REFUSED(reduce(of(T::QASYMM8, {8, 0}), {Op::MEAN_SUM}), "mean has no result in QASYMM8");
    CHECK_REFUSED(reduce(of(T::F32, {1LL << 32, 1LL << 32}), {}), "overflows");
    CHECK_REFUSED(CLReduce::validate(&input, &input, {Op::SUM, {2}}), "overlaps");
}

LARGE_CASE("an axis that is too long for its index is refused")
{
    CHECK_REFUSED(reduce(of(T::U8, {(1LL << 31) + 1}), {Op::ARG_IDX_MAX}), "2147483649 elements does not fit S32");
    CHECK(bool(reduce(of(T::U8, {(1LL << 31) + 1}), {Op::ARG_IDX_MAX, {}, false, T::U32})));
}

TEST_CASE("a negative axis counts from the rank as it was written, but in ACL's classes as ACL does")
{
    const TensorInfo batch_of_one = of(T::F32, {8, 4, 1});
    const TensorInfo each_row = of(T::F32, {8});
    CHECK(bool(reduce(batch_of_one, {Op::SUM, {-1}}, of(T::F32, {8, 4}))));
    CHECK(bool(reduce(batch_of_one, {Op::SUM, {-3}}, of(T::F32, {4}))));
    CHECK(bool(CLBiasAdd::validate(&batch_of_one, &each_row, &batch_of_one, -3)));
    CHECK(bool(CLReduceMean::validate(&batch_of_one, Coordinates(-1), false, &each_row)));
    const TensorInfo indices = of(T::S32, {8});
    CHECK(bool(CLArgMinMaxLayer::validate(&batch_of_one, -1, &indices, Op::ARG_IDX_MAX)));

    // An output that is filled in keeps its batch, for the next layer's axes.
    const TensorInfo blank;
    const auto rank_after = [&](const ReduceInfo &info) {
        return detail::describe_reduction(&batch_of_one, &blank, info).tensors[detail::OUTPUT].tensor_shape().rank();
    };
    CHECK(rank_after({Op::SUM, {0}}) == 2);
    CHECK(rank_after({Op::SUM, {}, true}) == 3);
}

TEST_CASE("an S32 sum widens, but not in ACL's classes")
{
    const TensorInfo input = of(T::S32, {8});
    const TensorInfo blank;
    CHECK(detail::describe_reduction(&input, &blank, {}).tensors[detail::OUTPUT].data_type() == T::S64);
    CHECK(detail::describe_acl_reduction(&input, &blank, {}).tensors[detail::OUTPUT].data_type() == T::S32);
}

TEST_CASE("bad views are refused with the values")
{
    CHECK_REFUSED(reduce(strided({8, 4}, {4, 34}, 0, 999), {}), "strides (4, 34), which are not multiples of 4");
    CHECK_REFUSED(reduce(strided({8}, {4}, 2, 999), {}), "offset of 2 bytes");
    CHECK_REFUSED(reduce(strided({8}, {4}, 4, 32), {}), "needs 36 bytes, but its total size is 32");
    CHECK_REFUSED(reduce(of(T::F32, {8, 4}), {Op::SUM, {0}}, strided({4}, {0}, 0, 99)), "share memory");
}

TEST_CASE("bad types are refused with the values")
{
    CHECK_REFUSED(reduce(of(T::F32, {8}), {Op::SUM}, of(T::S32, {1})), "sum of F32 cannot give S32");
    CHECK_REFUSED(reduce(of(T::F32, {8}), {Op::SUM, {}, false, T::F16}, of(T::F32, {1})), "output_type asks for F16");
    CHECK_REFUSED(reduce(of(T::U8, {8}), {Op::PROD}, of(T::U8, {1})), "it gives F32, S32, S64");
    CHECK_REFUSED(reduce(of(T::F32, {8}, 2), {Op::MAX}), "max does not take complex");
    CHECK_REFUSED(reduce(of(T::F16, {8}, 2), {Op::SUM}), "must be F32 or F64");
    CHECK_REFUSED(reduce(of(T::QASYMM8, {8}).set_quantization_info({-1, 0}), {}), "scale of the input is -1");
    CHECK_REFUSED(reduce(of(T::QASYMM8, {8}).set_quantization_info({0, 0}), {}), "scale of the input is 0");
    CHECK_REFUSED(reduce(of(T::QASYMM8, {8}), {}, of(T::QASYMM8, {1}).set_quantization_info({0, 0})),
                  "scale of the output is 0");
    CHECK(bool(reduce(of(T::QASYMM8, {8}), {})));
    CHECK_REFUSED(reduce(of(T::F32, {8}), {static_cast<Op>(99)}), "99 is not a ReductionOperation");
}

TEST_CASE("the profile settles F64 and the largest buffer")
{
    const TensorInfo input = of(T::F64, {1000});
    const TensorInfo output;
    CHECK(reduce(input, {}).error_code() == ErrorCode::UNSUPPORTED_EXTENSION_USE);
    CHECK_REFUSED(reduce(input, {}), "cl_khr_fp64");
    DeviceProfile device = DeviceProfile::load("desktop-gpu");
    CHECK(bool(CLReduce::validate(device, &input, &output, {})));
    device.max_buffer_bytes = 4096;
    CHECK_REFUSED(CLReduce::validate(device, &input, &output, {}), "the input spans 8000 bytes");
}

TEST_CASE("ACL's names refuse what ACL refuses")
{
    const TensorInfo input = of(T::F32, {128, 64});
    const TensorInfo blank;
    CHECK(bool(acl_reduce(input, of(T::F32, {1, 64}), 0, Op::SUM_SQUARE)));
    CHECK(bool(acl_reduce(input, of(T::F32, {64}), 0, Op::SUM_SQUARE, false)));
    CHECK_REFUSED(acl_reduce(input, of(T::F16, {1, 64}), 0, Op::SUM), "must match");
    CHECK_REFUSED(acl_reduce(of(T::S16, {8}), blank, 0, Op::SUM), "S16");
    CHECK_REFUSED(acl_reduce(of(T::F32, {8}, 3), blank, 0, Op::SUM), "3 channels");
    CHECK_REFUSED(acl_reduce(of(T::QASYMM8, {8}), blank, 0, Op::SUM_SQUARE), "QASYMM8");
    CHECK_REFUSED(acl_reduce(input, blank, 6, Op::SUM), "axis 6");
    CHECK_REFUSED(CLReductionOperationKernel::validate(&input, &blank, ~0U, Op::SUM), "axis 4294967295");
    CHECK_REFUSED(CLReduceMean::validate(&input, Coordinates(2), true, &blank), "axis 2 is outside [-2, 2)");
    CHECK_REFUSED(CLArgMinMaxLayer::validate(&input, 0, &blank, Op::MEAN_SUM), "not mean");
}

TEST_CASE("configure says what is missing when OpenCL is not set up")
{
    CLTensor input;
    CLTensor output;
    input.allocator()->init(of(T::F32, {8}));
    CHECK_REFUSED(detail::status_of([&] { CLReduce().configure(&input, &output, {}); }), "default_init");
    CHECK_REFUSED(detail::status_of([&] { input.allocator()->allocate(); }), "default_init");
    CHECK(output.info()->total_size() == 0);
}

TEST_CASE("a Mali's name gives its architecture")
{
    CHECK(get_target_from_name("Mali-T860") == GPUTarget::MIDGARD);
    CHECK(get_target_from_name("Mali-G52 r1p0") == GPUTarget::BIFROST);
    CHECK(get_target_from_name("Mali-G610") == GPUTarget::VALHALL);
    CHECK(get_target_from_name("NVIDIA H200") == GPUTarget::UNKNOWN);
}
