#include "tests/harness/LayerCase.h"

#include "arm_compute/runtime/CL/CLFunctions.h"
#include "tests/reference/Layers.h"

#include <cmath>

namespace clfold::validation
{
namespace
{
bool is_softmax(const std::string &op)
{
    return op == "softmax" || op == "log_softmax";
}

TensorInfo output_for(const LayerCase &test)
{
    const DataType own = test.code_type != DataType::UNKNOWN ? test.code_type : test.input.data_type();
    TensorInfo output(test.input.tensor_shape(), 1, test.f32_output ? DataType::F32 : own);
    if (!is_data_type_quantized(output.data_type()))
        return output;
    const bool is_small = test.op == "softmax" || test.op == "l2_normalize";
    const int lowest = own == DataType::QASYMM8 ? 0 : -128;
    if (own == DataType::QSYMM16)
        return output.set_quantization_info({is_small ? 0.00004F : 0.0003F, 0});
    if (test.code_type != DataType::UNKNOWN || !is_softmax(test.op))
        return output.set_quantization_info({is_small ? 0.003F : 0.04F, lowest + 131});
    return output.set_quantization_info(is_small ? QuantizationInfo(1.0F / 256, lowest)
                                                 : QuantizationInfo(1.0F / 16, lowest + 255));
}

/** Makes a case's tensors, configures its function, and compares. */
class Trial
{
public:
    Trial(const LayerCase &test, Random &random)
        : _test(test), _random(random), _axes(reference::axis_set(test.axes, test.input)), _input(test.input)
    {
        while (_axes[_channel_axis] && _channel_axis + 1 < MAX_DIMS)
            ++_channel_axis;
        const TensorInfo output = output_for(test);
        if (!test.in_place || is_data_type_quantized(output.data_type()))
            _output.emplace(viewed(output, test.output_view));
        is_softmax(test.op)     ? configure_softmax()
        : test.op == "bias_add" ? configure_bias_add()
                                : configure_normalization();
    }

    TestTensor &input() { return _input; }
    TestTensor &output() { return _output ? *_output : _input; }

    std::vector<TestTensor *> tensors()
    {
        return {&_input, given(_output), given(_partner), given(_scale), given(_bias), given(_sum), given(_lengths)};
    }
    const ExecutionPlan &plan() const { return _function->plan(); }

    void run_and_check()
    {
        const auto before = [](const std::optional<TestTensor> &tensor) {
            return tensor ? std::optional(tensor->snapshot()) : std::nullopt;
        };
        reference::LayerTensors tensors{_input.snapshot(), output().on_host(), before(_partner),
                                        before(_scale),    before(_bias),      {},
                                        before(_lengths)};
        _function->run();
        output().fetch();
        if (TestTensor *const written = sum())
        {
            written->fetch();
            tensors.sum = written->on_host();
        }
        INFO("plan: " << _function->plan());
        reference::Verdict verdict;
        for (uint64_t n = 0; n < reference::count_slices(_layer, *_input.info()); ++n)
            reference::check_layer(_layer, tensors, n, {}, verdict.comparing());
        expect_right(verdict);
    }

private:
    static TestTensor *given(std::optional<TestTensor> &tensor) { return tensor ? &*tensor : nullptr; }
    /** In place, it replaces the residual, as in a pre-norm model. */
    TestTensor *sum() { return is_softmax(_test.op) ? nullptr : _test.in_place ? given(_partner) : given(_sum); }

    template <typename Function>
    Function &make()
    {
        _function = std::make_unique<Function>();
        return static_cast<Function &>(*_function);
    }

    void make_parameter(std::optional<TestTensor> &tensor, TensorShape shape)
    {
        for (size_t d = 0; d < _test.input.num_dimensions() && _test.broadcasts; ++d)
            shape.set(d, _random() % 2 == 0 ? _test.input.dimension(d) : 1, false);
        const DataType own = _test.input.data_type();
        const DataType type = is_data_type_float(own) && !_test.special_values ? own : DataType::F32;
        tensor.emplace(viewed(TensorInfo(shape, 1, type), {_test.output_view.offset}));
        tensor->fill([&] { return uniform(_random, -2, 2); });
    }

    void configure_softmax()
    {
        const SoftmaxInfo info{_test.axes, _test.extras ? -0.75 : 1, _test.op == "log_softmax", _test.causal};
        if (_test.lengths)
        {
            const auto axis = static_cast<size_t>(_test.axes[0]);
            const auto whole = static_cast<double>(_test.input.dimension(axis));
            _lengths.emplace(TensorInfo(TensorShape(_test.input.tensor_shape()).set(axis, 1, false), 1, DataType::S32));
            _lengths->fill([&] { return std::round(uniform(_random, -whole / 8, whole * 1.2)); });
        }
        TensorShape shape = _test.input.tensor_shape();
        if (_test.boolean_mask)
        {
            _partner.emplace(TensorInfo(shape, 1, DataType::BOOL));
            _partner->fill([&] { return _random() % 3 == 0 ? 0 : 1; });
        }
        else if (_test.parameters)
        {
            make_parameter(_partner, shape.set(_channel_axis, 1));
            _partner->fill([&] {
                return _random() % 9 == 0 ? -inf : _random() % 2 == 0 ? -10000 : uniform(_random, -2, 2);
            });
        }
        make<CLSoftmax>().configure(&_input, given(_partner), &output(), info, given(_lengths));
        _layer = reference::softmax_layer(info, _test.input);
    }

    void configure_bias_add()
    {
        const Activation activation = !_test.extras      ? Activation::NONE
                                      : _test.parameters ? Activation::GELU
                                                         : Activation::RELU;
        make_parameter(_bias, TensorShape(_test.input.dimension(_channel_axis)));
        make<CLBiasAdd>().configure(&_input, &*_bias, &output(), static_cast<int>(_channel_axis), activation);
        _layer = reference::bias_layer(static_cast<int>(_channel_axis), activation, _test.input);
    }

    void configure_normalization()
    {
        const auto kind = std::find(layer_names.begin(), layer_names.end(), _test.op) - layer_names.begin() - 2;
        NormalizeInfo info{static_cast<Normalization>(kind), _test.axes, {}, 1, static_cast<int>(_channel_axis)};
        const size_t channels = _test.input.dimension(_channel_axis);
        for (unsigned int groups = 7; groups > 1 && info.kind == Normalization::GROUP; --groups)
            info.groups = channels % groups == 0 ? groups : info.groups;
        _layer = reference::normalization_layer(info, _test.input);

        TensorShape shape(1);
        for (size_t d = 0; d < MAX_DIMS; ++d)
            shape.set(d, _layer.parameter_axes[d] ? _test.input.dimension(d) : 1);
        if (_test.parameters)
        {
            make_parameter(_scale, shape);
            make_parameter(_bias, shape);
        }
        if (_test.extras && is_data_type_float(_test.input.data_type()))
        {
            _partner.emplace(_test.input);
            _partner->fill([&] { return uniform(_random, -1, 1); });
            _sum.emplace(output().info()->data_type() != _test.input.data_type() ? _test.input : *output().info());
        }
        make<CLNormalize>().configure(&_input, given(_scale), given(_bias), &output(), info, given(_partner), sum());
    }

    const LayerCase &_test;
    Random &_random;
    reference::AxisSet _axes;
    size_t _channel_axis = 0;
    TestTensor _input;
    std::optional<TestTensor> _output;
    std::optional<TestTensor> _partner;
    std::optional<TestTensor> _scale;
    std::optional<TestTensor> _bias;
    std::optional<TestTensor> _sum;
    std::optional<TestTensor> _lengths;
    std::unique_ptr<CLStagedFunction> _function;
    reference::Layer _layer;
};
} // namespace

bool takes(const std::string &op, const Element &element)
{
    return element.channels == 1 &&
           (is_data_type_float(element.type) || (op != "bias_add" && is_data_type_quantized(element.type)));
}

ExecutionPlan check(const LayerCase &test, Random &random)
{
    Trial trial(test, random);
    const uint64_t length = reference::count_among(test.input, reference::axis_set(test.axes, test.input));
    const DataType type = test.input.data_type();
    const double reach = type == DataType::QSYMM16      ? 32000
                         : is_data_type_quantized(type) ? 120
                         : is_softmax(test.op)          ? 12
                                                        : 3;
    const auto value = [&]() -> Real {
        if (test.special_values && random() % (2 * length) < 1 && is_data_type_float(test.input.data_type()))
            return std::array<Real, 4>{not_a_number, inf, -inf, -inf}[random() % 4];
        return uniform(random, -reach / 2, reach);
    };
    const auto run = [&] {
        trial.input().fill(value);
        trial.run_and_check();
    };
    run();
    at_each_shape(test.later_shapes, trial.tensors(), run);
    return trial.plan();
}

std::vector<Real> apply(const LayerCase &test, const std::vector<Real> &values, Random &random)
{
    Trial trial(test, random);
    trial.input().fill(values);
    trial.run_and_check();
    return trial.output().values();
}
} // namespace clfold::validation
