#include "src/core/Require.h"
#include "src/tool/Commands.h"
#include "src/tool/Instance.h"

#include <cstring>
#include <iostream>

namespace clfold::tool
{
namespace
{
void upload(const Array &array, CLTensor &tensor)
{
    tensor.map();
    std::memcpy(tensor.buffer(), array.bytes.data(), array.bytes.size());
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
    if (info.data_type() != DataType::BFLOAT16)
        return array;

    // NumPy has no BF16. Each value is the upper half of the same F32.
    Array wide{element_type(DataType::F32), shape, std::vector<char>(2 * array.bytes.size())};
    for (size_t start = 0; start < array.bytes.size(); start += 2)
        std::memcpy(&wide.bytes[2 * start + 2], &array.bytes[start], 2);
    return wide;
}
} // namespace

void run_on_file(Layer layer, const std::string &input_path, const std::string &output_path)
{
    const Array input = read_npy(input_path);
    layer.type = input.type;
    layer.shape = input.shape;

    CLScheduler::get().default_init();
    Instance instance(layer);
    upload(input, instance.input);
    instance.function->run();
    const Array output = download(instance.output, instance.call.output_shape);
    write_npy(output_path, output);
    std::cerr << layer.op << " of " << input.type.name << " (" << detail::listed(input.shape) << ") gave "
              << output.type.name << " (" << detail::listed(output.shape) << ") on " << device_description() << '\n';
}
} // namespace clfold::tool
