#include "examples/minilm/Network.h"

#include <chrono>

namespace minilm
{
CLTensor *Network::tensor(const TensorShape &shape, const std::vector<float> &values)
{
    CLTensor &tensor = _tensors.emplace_back();
    tensor.allocator()->init(TensorInfo(shape, 1, DataType::F32));
    tensor.allocator()->allocate();
    tensor.map();
    auto *const first = reinterpret_cast<float *>(tensor.buffer());
    std::fill(std::copy(values.begin(), values.end(), first), first + shape.total_size(), 0.0F);
    tensor.unmap();
    return &tensor;
}

void Network::configure()
{
    for (const auto &configuration : _configurations)
        configuration();
}

void Network::run()
{
    for (const auto &step : _steps)
        step.second();
}

std::map<std::string, double> Network::profile()
{
    std::map<std::string, double> times;
    for (const auto &step : _steps)
        times[step.first] += milliseconds_per_call(step.second);
    return times;
}

double milliseconds_per_call(const std::function<void()> &enqueue)
{
    constexpr int calls = 10;
    const auto start = std::chrono::steady_clock::now();
    for (int call = 0; call < calls; ++call)
        enqueue();
    CLScheduler::get().sync();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() / calls;
}
} // namespace minilm
