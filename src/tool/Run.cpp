#include "src/core/Require.h"
#include "src/describe/TensorChecks.h"
#include "src/tool/Commands.h"
#include "src/tool/Instance.h"
#include "tests/reference/Elements.h"

#include <cfloat>
#include <cmath>
#include <filesystem>
#include <iostream>
#include <map>
#include <set>

namespace clfold::tool
{
using namespace detail;
using reference::Real;

namespace
{
template <typename Change>
Array converted(const Array &array, DataType type, Change change)
{
    if (array.type.type == type || array.type.channels > 1)
        return array;
    const size_t count = array.bytes.size() / array.type.bytes();
    Array result{element_type(type), array.shape, std::vector<char>(count * data_size_from_type(type))};
    for (size_t n = 0; n < count; ++n)
        reference::write_element(
            &result.bytes[n * result.type.bytes()], type,
            change(reference::read_element(&array.bytes[n * array.type.bytes()], array.type.type)));
    return result;
}

Real unchanged(Real x)
{
    return x;
}

/** A scale, a bias or a mask of another type than the input's is read as the type that the layer computes in. */
Array read_parameter(const std::string &path, const ElementType &input, bool is_mask)
{
    Array array = read_npy(path);
    const bool as_input =
        input.type == DataType::F64 || (array.type.type == input.type && is_data_type_float(input.type));
    if (is_mask && array.type.type == DataType::BOOL)
        return array;
    // One that became -inf would leave its element out.
    const auto as_mask = [&](Real x) { return as_input || std::isinf(x) ? x : std::clamp<Real>(x, -FLT_MAX, FLT_MAX); };
    const DataType type = as_input ? input.type : DataType::F32;
    return is_mask ? converted(array, type, as_mask) : converted(array, type, unchanged);
}

/** NumPy's integers have 64 bits unless it is told otherwise. Those past S32's range are past any row's too. */
Array read_lengths(const std::string &path)
{
    const Array array = read_npy(path);
    require(!is_data_type_float(array.type.type) && array.type.type != DataType::BOOL, "the lengths in ", path, " are ",
            array.type.name, ", not integers");
    return converted(array, DataType::S32, unchanged);
}

/** Rounding must not make a number 1. */
Array read_uniform(const std::string &path)
{
    const Array array = read_npy(path);
    for (size_t n = 0; n < array.bytes.size(); n += array.type.bytes())
    {
        const Real x = reference::read_element(&array.bytes[n], array.type.type);
        require(x >= 0 && x < 1 && array.type.channels == 1, "the uniform numbers in ", path,
                " must be real and in [0, 1), but one is ", static_cast<double>(x));
    }
    return converted(array, DataType::F32, [](Real x) { return std::min<Real>(x, 1 - FLT_EPSILON / 2); });
}

void upload(const Array &array, CLTensor &tensor)
{
    const size_t bytes = span_bytes(*tensor.info());
    require(bytes <= array.bytes.size(), "the view spans ", bytes / array.type.bytes(), " elements, but the file has ",
            array.bytes.size() / array.type.bytes());
    tensor.map();
    std::copy_n(array.bytes.begin(), bytes, reinterpret_cast<char *>(tensor.buffer()));
    tensor.unmap();
}

Array download(CLTensor &tensor, const Shape &shape)
{
    const TensorInfo &info = *tensor.info();
    tensor.map();
    Array array{element_type(info.data_type(), info.num_channels()),
                shape,
                {tensor.buffer(), tensor.buffer() + info.total_size()}};
    tensor.unmap();
    return info.data_type() == DataType::BFLOAT16 ? converted(array, DataType::F32, unchanged)
                                                  : array; // NumPy has no BF16
}

void check_outputs(const Layer &layer, const std::vector<std::string> &paths)
{
    const Operation *const reduction = reduction_of(layer);
    const bool has_two = layer.op == "top_k" || layer.op == "quantize" || (reduction != nullptr && reduction->halves);
    const size_t more = !has_two ? 0 : layer.op == "quantize" && layer.asymmetric ? 2 : 1;
    require(paths.size() == 1 + more, layer.op, " has ",
            std::array{"one result", "two results", "three results"}.at(more), ", so it takes -o ",
            std::array{"once", "twice", "three times"}.at(more), ", not for (", listed(paths), ")");
    std::set<std::filesystem::path> files;
    for (const std::string &path : paths)
        require(files.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(path))).second,
                "two results would go to ", path);
}
} // namespace

void run_on_files(Layer layer, const RunFiles &files)
{
    check_outputs(layer, files.outputs);
    std::map<size_t, Array> arrays;
    const Array &input = arrays[INPUT] = read_npy(files.input);
    layer.type = input.type;
    require(layer.strides.empty() || !layer.shape.empty(), "strides need a shape too");
    layer.shape = layer.shape.empty() ? input.shape : layer.shape;
    layer.path = files.input;
    const auto read_extra = [&](size_t operand, const std::string &path, std::optional<Layer::Extra> &extra) {
        if (path.empty())
            return;
        const Array &array = arrays[operand] = &extra == &layer.residual || &extra == &layer.with ? read_npy(path)
                                               : &extra == &layer.lengths
                                                   ? read_lengths(path)
                                                   : read_parameter(path, input.type, &extra == &layer.mask);
        extra = {array.shape, array.type, path};
    };
    read_extra(SCALE, files.scale, layer.scale);
    read_extra(BIAS, files.bias, layer.bias);
    read_extra(PARTNER, files.mask, layer.mask);
    read_extra(PARTNER, files.residual, layer.residual);
    read_extra(PARTNER, files.with, layer.with);
    read_extra(LENGTHS, files.lengths, layer.lengths);
    if (!files.uniform.empty())
        layer.uniform = {(arrays[PARTNER] = read_uniform(files.uniform)).shape, {}, files.uniform};

    CLScheduler::get().default_init();
    Instance instance(layer);
    instance.allocate();
    for (const auto &[operand, array] : arrays)
        upload(array, instance.tensor(operand));
    instance.run();
    std::vector<std::string> results;
    for (size_t n = 0; n < files.outputs.size(); ++n)
    {
        const Array output = download(instance.tensor(result_operands.at(n)), instance.call().shapes[n]);
        write_npy(files.outputs[n], output);
        results.push_back(text(output.type.name, " (", listed(output.shape), ")"));
    }
    std::cerr << layer.op << " of " << input.type.name << " (" << listed(layer.shape) << ") gave " << listed(results)
              << " on " << device_description() << '\n';
}
} // namespace clfold::tool
