#include "tests/harness/TestTensor.h"

#include "arm_compute/core/Helpers.h"

#include <cmath>

namespace clfold::validation
{
TensorInfo viewed(const TensorInfo &dense, const View &view)
{
    const size_t rank = dense.num_dimensions();
    const size_t element = dense.element_size();
    Strides strides;
    size_t stride = view.element_step;
    size_t last = view.offset;
    for (size_t n = 0; n < rank; ++n)
    {
        const size_t d = view.reversed ? rank - 1 - n : n;
        strides.set(d, stride * element);
        last += stride * (std::max<size_t>(dense.dimension(d), 1) - 1);
        stride = stride * dense.dimension(d) + (n == 0 ? view.row_gap : view.plane_gap);
    }
    TensorInfo info = dense;
    info.init(dense.tensor_shape(), dense.num_channels(), dense.data_type(), strides, view.offset * element,
              (last + 1 + view.trailing_gap) * element);
    return info;
}

TestTensor::TestTensor(const TensorInfo &info)
    : _at_first(info), _bytes(info.total_size(), is_data_type_float(info.data_type()) ? 0xff : 0x7b)
{
    if (info.data_type() == DataType::F64 && !profile().fp64)
        skip("the device or the profile has no cl_khr_fp64");
    allocator()->init(info);
    allocator()->allocate();
    upload();
}

template <typename Visit>
void TestTensor::for_each_channel(Visit visit) const
{
    const size_t size = data_size_from_type(info()->data_type());
    const size_t channels = info()->num_channels();
    const auto each_channel = [&](size_t offset) {
        for (size_t channel = 0; channel < channels; ++channel)
            visit(offset + channel * size);
    };
    reference::for_each_offset(*info(), ~reference::AxisSet(), info()->offset_first_element_in_bytes(), each_channel);
}

void TestTensor::fill(const std::function<Real()> &values)
{
    const DataType type = info()->data_type();
    if (data_size_from_type(type) == 8 && std::numeric_limits<Real>::digits < 64)
        skip("this processor's long double is too short for the references of 64-bit inputs");
    for_each_channel([&](size_t offset) { reference::write_element(&_bytes.at(offset), type, values()); });
    upload();
}

void TestTensor::fill(const std::vector<Real> &values)
{
    size_t next = 0;
    fill([&] { return values.at(next++); });
}

void TestTensor::follow_lengths(const TensorShape &largest, const TensorShape &lengths, bool packed)
{
    TensorShape shape = _at_first.tensor_shape();
    for (size_t d = 0; d < shape.num_dimensions(); ++d)
        shape[d] = shape[d] == largest[d] ? lengths[d] : shape[d];
    const TensorInfo tight(shape, _at_first.num_channels(), _at_first.data_type());
    info()->set_lengths(shape, (packed ? tight : _at_first).strides_in_bytes());
}

void TestTensor::fetch(const Window &window)
{
    std::vector<uint8_t> fetched(_bytes.size());
    CLScheduler::get().queue().enqueueReadBuffer(cl_buffer(), CL_TRUE, 0, fetched.size(), fetched.data());
    const auto accept = [&](const Coordinates &position) {
        const size_t offset = info()->offset_element_in_bytes(position);
        std::copy_n(&fetched[offset], info()->element_size(), &_bytes[offset]);
    };
    execute_window_loop(window, accept);
    const auto changed = std::mismatch(_bytes.begin(), _bytes.end(), fetched.begin()).first - _bytes.begin();
    CHECK_MESSAGE(static_cast<size_t>(changed) == _bytes.size(),
                  "byte " << changed << " was written, outside the output");
}

void TestTensor::fetch()
{
    Window all;
    all.use_tensor_dimensions(info()->tensor_shape());
    fetch(all);
}

void TestTensor::expect_unchanged()
{
    Window nothing;
    nothing.set(0, {0, 0});
    fetch(nothing);
}

reference::Tensor TestTensor::snapshot() const
{
    return {*info(), [bytes = _bytes, type = info()->data_type()](size_t offset) {
                return reference::read_element(&bytes.at(offset), type);
            }};
}

reference::Tensor TestTensor::on_host() const
{
    return {*info(), [this, type = info()->data_type()](size_t offset) {
                return reference::read_element(&_bytes.at(offset), type);
            }};
}

std::vector<Real> TestTensor::values() const
{
    std::vector<Real> all;
    for_each_channel(
        [&](size_t offset) { all.push_back(reference::read_element(&_bytes[offset], info()->data_type())); });
    return all;
}

void TestTensor::upload()
{
    if (!_bytes.empty())
        CLScheduler::get().queue().enqueueWriteBuffer(cl_buffer(), CL_TRUE, 0, _bytes.size(), _bytes.data());
}

void at_each_shape(const std::vector<TensorShape> &shapes, const std::vector<TestTensor *> &tensors,
                   const std::function<void()> &check)
{
    const CLCompileContext &context = CLKernelLibrary::get().get_compile_context();
    const size_t programs = context.num_built_programs();
    const TensorShape largest = tensors.front()->info()->tensor_shape();
    for (const TensorShape &shape : shapes)
        for (const bool packed : {false, true})
        {
            INFO("at " << shape << ", packed: " << packed);
            for (TestTensor *const tensor : tensors)
                if (tensor != nullptr)
                    tensor->follow_lengths(largest, shape, packed);
            check();
            CHECK(context.num_built_programs() == programs);
        }
}

Real uniform(Random &random, double low, double high)
{
    return std::uniform_real_distribution(low, high)(random);
}

std::vector<Real> runs(std::initializer_list<std::pair<size_t, Real>> counts_and_values)
{
    std::vector<Real> values;
    for (const auto &[count, value] : counts_and_values)
        values.insert(values.end(), count, value);
    return values;
}

std::vector<Real> repeated(const std::vector<Real> &values, size_t length)
{
    std::vector<Real> all(length);
    for (size_t n = 0; n < length; ++n)
        all[n] = values[n % values.size()];
    return all;
}

void expect_close(const std::vector<Real> &got, const std::vector<Real> &expected, Real tolerance)
{
    REQUIRE(got.size() == expected.size());
    const auto close = [&](Real x, Real y) {
        return std::isnan(y) ? std::isnan(x) : x == y || std::abs(x - y) < tolerance * std::abs(y);
    };
    const auto first = std::mismatch(got.begin(), got.end(), expected.begin(), close);
    const bool right = first.first == got.end();
    CHECK_MESSAGE(right, "value " << first.first - got.begin() << " is " << (right ? 0 : *first.first) << ", not "
                                  << (right ? 0 : *first.second));
}

void expect_right(const reference::Verdict &verdict)
{
    CHECK(verdict.checked > 0);
    CHECK_MESSAGE(verdict.wrong == 0,
                  verdict.wrong << " of " << verdict.checked << " are wrong, the first " << verdict.first_mismatch);
}

std::string error_of(const std::function<void()> &call)
{
    try
    {
        call();
        return "";
    }
    catch (const std::runtime_error &error)
    {
        return error.what();
    }
}
} // namespace clfold::validation
