#include "src/tool/Npy.h"
#include "src/core/Require.h"
#include "tests/harness/ScratchFolder.h"

#include <doctest/doctest.h>

#include <random>

using namespace clfold;

TEST_CASE("a mutated .npy file is read whole, or refused with a reason")
{
    const validation::ScratchFolder folder;
    const std::string path = folder / "x.npy";
    tool::write_npy(path, tool::element_type(DataType::F32), {2, 3, 4}, std::string(96, 1));
    const std::string clean = folder.read("x.npy");
    const std::array<std::string, 12> words{"(",           ")",    ",",    "'", "0",    "-1",
                                            "99999999999", "True", ">c16", "{", "\xff", ""};
    std::mt19937_64 random(5);
    size_t accepted = 0;
    constexpr size_t rounds = 20000;
    for (size_t round = 0; round < rounds; ++round)
    {
        std::string content = clean;
        for (uint64_t edits = 1 + random() % 3; edits > 0; --edits)
        {
            const std::string word =
                random() % 3 == 0 ? std::string(1, static_cast<char>(random())) : words[random() % words.size()];
            content.replace(random() % 80, random() % 2 == 0 ? word.size() : random() % 6, word);
        }
        folder.write("x.npy", content.substr(0, random() % 8 == 0 ? random() % content.size() : content.size()));
        try
        {
            const tool::Array array = tool::read_npy(path);
            REQUIRE(array.bytes.size() ==
                    std::accumulate(array.shape.begin(), array.shape.end(), array.type.bytes(), std::multiplies<>()));
            ++accepted;
        }
        catch (const detail::Error &error)
        {
            REQUIRE(std::string(error.what()).rfind("cannot read", 0) == 0);
        }
    }
    CHECK((accepted > 0 && accepted < rounds));
}
