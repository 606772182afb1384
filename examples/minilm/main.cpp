// Sentence embeddings from all-MiniLM-L6-v2: CLBlast multiplies the matrices, and clfold does all the rest.

#include "examples/minilm/Encoder.h"

#include <cmath>
#include <cstdio>
#include <fstream>

using namespace minilm;

namespace
{
constexpr double tolerance = 1e-4;

void print_similarities(const Floats &embeddings, const std::string &folder)
{
    const size_t size = embeddings.shape[0];
    std::ifstream sentences(folder + "/sentences.txt");
    std::puts("\ncosine similarities");
    for (size_t a = 0; a < embeddings.shape[1]; ++a)
    {
        const float *const row = &embeddings.values[a * size];
        for (size_t b = 0; b < embeddings.shape[1]; ++b)
            std::printf("%7.3f", std::inner_product(row, row + size, &embeddings.values[b * size], 0.0));
        std::string sentence;
        std::getline(sentences, sentence);
        std::printf("  %s\n", sentence.c_str());
    }
}

bool run(const std::string &folder)
{
    CLScheduler::get().default_init();
    std::printf("device: %s\n", CLKernelLibrary::get().get_compile_context().description().c_str());
    Network network;
    CLTensor *const output = add_encoder(network, folder);
    network.configure();
    network.run(); // CLBlast builds its programs now
    CLScheduler::get().sync();
    const double whole = milliseconds_per_call([&] { network.run(); });

    const Floats reference = read_floats(folder, "reference");
    if (reference.shape != output->info()->tensor_shape())
        throw std::runtime_error("reference.npy is not for this batch");
    Floats embeddings = reference;
    output->map();
    std::copy_n(reinterpret_cast<const float *>(output->buffer()), embeddings.values.size(), embeddings.values.begin());
    output->unmap();
    print_similarities(embeddings, folder);

    std::printf("\n%9.3f ms  a whole run; and each step timed on its own:\n", whole);
    for (const auto &[kind, milliseconds] : network.profile())
        std::printf("%9.3f ms  %s\n", milliseconds, kind.c_str());

    const auto worse = [](double a, double b) { return std::isnan(a) || a > b ? a : b; };
    const double error =
        std::inner_product(embeddings.values.begin(), embeddings.values.end(), reference.values.begin(), 0.0, worse,
                           [](double a, double b) { return std::abs(a - b); });
    std::printf("\nthe largest difference from the reference is %.1e, and the limit %.0e\n", error, tolerance);
    return error <= tolerance;
}
} // namespace

int main(int argc, char **argv)
{
    try
    {
        if (argc == 2)
            return run(argv[1]) ? 0 : 1;
        std::fputs("usage: minilm FOLDER, which prepare.py wrote; scripts/similarity runs both\n", stderr);
        return 2;
    }
    catch (const std::exception &error)
    {
        std::fprintf(stderr, "minilm: %s\n", error.what());
        return 1;
    }
}
