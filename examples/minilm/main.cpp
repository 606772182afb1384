// Sentence embeddings from all-MiniLM-L6-v2: CLBlast multiplies the matrices, and clfold does all the rest.

#include "examples/minilm/Encoder.h"

#include <cmath>
#include <cstdio>
#include <fstream>

using namespace example;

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

    const Floats reference = read_floats(folder, "reference");
    if (reference.shape != output->info()->tensor_shape())
        throw std::runtime_error("reference.npy is not for this batch");
    Floats embeddings = reference;
    output->map();
    std::copy_n(reinterpret_cast<const float *>(output->buffer()), embeddings.values.size(), embeddings.values.begin());
    output->unmap();
    print_similarities(embeddings, folder);

    network.print_profile("a whole run");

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
    return run_on_folder(argc, argv, "scripts/similarity", run);
}
