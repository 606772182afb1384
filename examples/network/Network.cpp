#include "examples/network/Network.h"

#include "src/tool/Npy.h"

#include <chrono>
#include <cstdio>
#include <cstring>
#include <map>

namespace example
{
namespace
{
/** The mean over ten calls, which are waited for together. */
double milliseconds_per_call(const std::function<void()> &enqueue)
{
    constexpr int calls = 10;
    const auto start = std::chrono::steady_clock::now();
    for (int call = 0; call < calls; ++call)
        enqueue();
    CLScheduler::get().sync();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() / calls;
}
} // namespace

Floats read_floats(const std::string &folder, const std::string &name)
{
    const tool::Array array = tool::read_npy(folder + "/" + name + ".npy");
    if (array.type.name != "f32")
        throw std::runtime_error(name + ".npy holds " + std::string(array.type.name) + ", not f32");
    Floats floats{{}, std::vector<float>(array.bytes.size() / sizeof(float))};
    for (size_t d = 0; d < array.shape.size(); ++d)
        floats.shape.set(d, array.shape[array.shape.size() - 1 - d]);
    std::memcpy(floats.values.data(), array.bytes.data(), array.bytes.size());
    return floats;
}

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

CLTensor *Network::load(const std::string &folder, const std::string &name)
{
    const Floats floats = read_floats(folder, name);
    return tensor(floats.shape, floats.values);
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

void Network::print_profile(const char *what)
{
    std::printf("\n%9.3f ms  %s; and each step timed on its own:\n", milliseconds_per_call([this] { run(); }), what);
    std::map<std::string, double> times;
    for (const auto &step : _steps)
        times[step.first] += milliseconds_per_call(step.second);
    for (const auto &[kind, milliseconds] : times)
        std::printf("%9.3f ms  %s\n", milliseconds, kind.c_str());
}

int run_on_folder(int argc, char **argv, const char *script, bool (*run)(const std::string &folder))
{
    try
    {
        if (argc == 2)
            return run(argv[1]) ? 0 : 1;
        std::fprintf(stderr, "usage: %s FOLDER, which prepare.py wrote; %s runs both\n", argv[0], script);
        return 2;
    }
    catch (const std::exception &error)
    {
        std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
        return 1;
    }
}
} // namespace example
