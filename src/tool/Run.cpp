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

#include <sys/mman.h>
#include <unistd.h>

namespace clfold::tool
{
using namespace detail;
using reference::Real;

namespace
{
template <typename Change>
void convert(std::string_view from, DataType from_type, char *to, DataType to_type, Change change)
{
    for (size_t n = 0; n < from.size(); n += data_size_from_type(from_type), to += data_size_from_type(to_type))
        reference::write_element(to, to_type, change(reference::read_element(&from[n], from_type)));
}

template <typename Change>
Source converted(const Source &source, DataType type, Change change)
{
    const auto read = [=](char *to, size_t bytes) {
        std::string own(bytes / data_size_from_type(type) * source.type.bytes(), '\0');
        source.read(own.data(), own.size());
        convert(own, source.type.type, to, type, change);
    };
    return {element_type(type), source.shape, read};
}

Real unchanged(Real x)
{
    return x;
}

/** A scale, a bias or a mask of another type than the input's is read as the type that the layer computes in. */
Source open_parameter(const std::string &path, const ElementType &input, bool is_mask)
{
    Source source = open_npy(path);
    const DataType own = source.type.type;
    const bool as_input = input.type == DataType::F64 || (own == input.type && is_data_type_float(input.type));
    const DataType type = as_input ? input.type : DataType::F32;
    if (own == type || source.type.channels > 1 || (is_mask && own == DataType::BOOL))
        return source;
    // One that became -inf would leave its element out.
    const auto as_mask = [=](Real x) { return as_input || std::isinf(x) ? x : std::clamp<Real>(x, -FLT_MAX, FLT_MAX); };
    return is_mask ? converted(source, type, as_mask) : converted(source, type, unchanged);
}

/** NumPy's integers have 64 bits unless it is told otherwise. Those past S32's range are past any row's too. */
Source open_lengths(const std::string &path)
{
    const Source source = open_npy(path);
    require(!is_data_type_float(source.type.type) && source.type.type != DataType::BOOL, "the lengths in ", path,
            " are ", source.type.name, ", not integers");
    return converted(source, DataType::S32, unchanged);
}

/** Rounding must not make a number 1. */
Source open_uniform(const std::string &path)
{
    const Source source = open_npy(path);
    require(source.type.channels == 1, "the uniform numbers in ", path, " must be real, not ", source.type.name);
    return converted(source, DataType::F32, [path](Real x) {
        require(x >= 0 && x < 1, "the uniform numbers in ", path, " must be real and in [0, 1), but one is ",
                static_cast<double>(x));
        return std::min<Real>(x, 1 - FLT_EPSILON / 2);
    });
}

/** Maps a tensor that is still untouched. Most of a large file's time would go on faults of small pages. */
char *map_fresh(CLTensor &tensor)
{
    tensor.map();
    void *first_page = tensor.buffer();
    size_t bytes = tensor.info()->total_size();
    if (std::align(static_cast<size_t>(getpagesize()), 1, first_page, bytes) != nullptr)
        madvise(first_page, bytes, MADV_HUGEPAGE);
    return reinterpret_cast<char *>(tensor.buffer());
}

void upload(const Source &source, CLTensor &tensor)
{
    const size_t bytes = span_bytes(*tensor.info());
    require(bytes <= source.bytes(), "the view spans ", bytes / source.type.bytes(), " elements, but the file has ",
            source.bytes() / source.type.bytes());
    source.read(map_fresh(tensor), bytes);
    tensor.unmap();
}

/** Returns the type that the file has. */
ElementType save(CLTensor &tensor, const Shape &shape, const std::string &path)
{
    const TensorInfo &info = *tensor.info();
    ElementType type = element_type(info.data_type(), info.num_channels());
    tensor.map();
    std::string_view bytes(reinterpret_cast<const char *>(tensor.buffer()), info.total_size());
    std::string widened;
    if (type.type == DataType::BFLOAT16) // which NumPy does not have
    {
        widened.resize(2 * bytes.size());
        convert(bytes, DataType::BFLOAT16, widened.data(), DataType::F32, unchanged);
        bytes = widened;
        type = element_type(DataType::F32);
    }
    write_npy(path, type, shape, bytes);
    tensor.unmap();
    return type;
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
    std::map<size_t, Source> sources;
    const Source &input = sources[INPUT] = open_npy(files.input);
    layer.type = input.type;
    require(layer.strides.empty() || !layer.shape.empty(), "strides need a shape too");
    layer.shape = layer.shape.empty() ? input.shape : layer.shape;
    layer.path = files.input;
    const auto open_extra = [&](size_t operand, const std::string &path, std::optional<Layer::Extra> &extra) {
        if (path.empty())
            return;
        const Source &source = sources[operand] = &extra == &layer.residual || &extra == &layer.with ? open_npy(path)
                                                  : &extra == &layer.lengths
                                                      ? open_lengths(path)
                                                      : open_parameter(path, input.type, &extra == &layer.mask);
        extra = {source.shape, source.type, path};
    };
    open_extra(SCALE, files.scale, layer.scale);
    open_extra(BIAS, files.bias, layer.bias);
    open_extra(PARTNER, files.mask, layer.mask);
    open_extra(PARTNER, files.residual, layer.residual);
    open_extra(PARTNER, files.with, layer.with);
    open_extra(LENGTHS, files.lengths, layer.lengths);
    if (!files.uniform.empty())
        layer.uniform = {(sources[PARTNER] = open_uniform(files.uniform)).shape, {}, files.uniform};

    CLScheduler::get().default_init();
    Instance instance(layer);
    instance.allocate();
    for (const auto &[operand, source] : sources)
        upload(source, instance.tensor(operand));
    if (CLKernelLibrary::get().get_device().getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == CL_TRUE)
    {
        map_fresh(instance.tensor(OUTPUT));
        instance.tensor(OUTPUT).unmap();
    }
    instance.run();
    std::vector<std::string> results;
    for (size_t n = 0; n < files.outputs.size(); ++n)
    {
        const Shape &shape = instance.call().shapes[n];
        const ElementType type = save(instance.tensor(result_operands.at(n)), shape, files.outputs[n]);
        results.push_back(text(type.name, " (", listed(shape), ")"));
    }
    std::cerr << layer.op << " of " << input.type.name << " (" << listed(layer.shape) << ") gave " << listed(results)
              << " on " << device_description() << '\n';
}
} // namespace clfold::tool
