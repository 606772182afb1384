// Text from GPT-2: CLBlast multiplies the matrices, and clfold does all the rest.

#include "examples/gpt2/Decoder.h"

#include <cstdio>

using namespace example;

namespace
{
/** What prepare.py wrote, besides the weights. */
class Files
{
public:
    explicit Files(std::string folder)
        : _folder(std::move(folder)), _bytes(floats("token-bytes")), _starts(floats("token-starts"))
    {}

    std::vector<float> floats(const std::string &name) const { return read_floats(_folder, name).values; }
    size_t count(const std::string &name) const { return static_cast<size_t>(floats(name).at(0)); }
    std::vector<int32_t> tokens(const std::string &name) const
    {
        const std::vector<float> values = floats(name);
        return {values.begin(), values.end()};
    }

    void print(int32_t token) const
    {
        const auto n = static_cast<size_t>(token);
        for (auto at = static_cast<size_t>(_starts.at(n)); at < static_cast<size_t>(_starts.at(n + 1)); ++at)
            std::putchar(static_cast<int>(_bytes.at(at)));
        std::fflush(stdout);
    }

private:
    std::string _folder;
    std::vector<float> _bytes;
    std::vector<float> _starts;
};

/** Continues the n-th prompt, and returns whether the reference did so with the same tokens. */
bool generate(Decoder &decoder, const Files &files, const std::string &kind, size_t n)
{
    const std::string number = "-" + std::to_string(n);
    std::vector<int32_t> text = files.tokens("prompt" + number);
    std::printf("\n%s: ", kind.c_str());
    for (const int32_t token : text)
        files.print(token);
    size_t seen = 0;
    for (const float uniform : files.floats("uniform" + number))
    {
        const size_t first = std::exchange(seen, text.size());
        text.push_back(decoder.next(text, first, uniform));
        files.print(text.back());
    }
    const bool same = text == files.tokens(kind + number);
    std::puts(same ? "\n[as the reference]" : "\n[NOT as the reference]");
    return same;
}

bool run(const std::string &folder)
{
    CLScheduler::get().default_init();
    const CLCompileContext &context = CLKernelLibrary::get().get_compile_context();
    std::printf("device: %s\n", context.description().c_str());
    const Files files(folder);
    const size_t k = files.count("k");
    Decoder decoder(folder, files.count("layers"), files.count("heads"), files.count("longest"), k);
    const size_t programs = context.num_built_programs();

    bool same = true;
    for (size_t n = 0; n < files.count("prompts"); ++n)
        for (const bool greedy : {true, false})
        {
            decoder.sampler().set_options(greedy ? 0 : files.floats("temperature").at(0), k,
                                          files.floats("top-p").at(0));
            same = generate(decoder, files, greedy ? "greedy" : "sampled", n) && same;
        }
    const size_t later = context.num_built_programs() - programs;
    std::printf("\nclfold built %zu programs before the first token, and %zu after it\n", programs, later);
    decoder.network().print_profile("the last token");
    return same && later == 0;
}
} // namespace

int main(int argc, char **argv)
{
    return run_on_folder(argc, argv, "scripts/generate", run);
}
