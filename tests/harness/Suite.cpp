#include "tests/harness/Suite.h"

#include <iostream>
#include <map>

#include <fnmatch.h>

namespace clfold::validation
{
namespace
{
struct Skipped
{
    std::string reason;
};

struct Tally
{
    size_t seen = 0;
    size_t run = 0;
    std::map<std::string, size_t> skipped;
};

Tally &tally()
{
    static Tally counts;
    return counts;
}

std::string repeating_command(const std::string &name)
{
    const char *const profile_name = std::getenv("CLFOLD_PROFILE");
    return (profile_name == nullptr ? "" : "CLFOLD_PROFILE=" + std::string(profile_name) + " ") +
           program_invocation_name + (settings().full ? " --full" : "") + " --seed " + std::to_string(settings().seed) +
           " --only \"" + name + '"';
}
} // namespace

Settings &settings()
{
    static Settings all;
    return all;
}

bool runs_all_of(const std::string &prefix)
{
    return settings().shards == 1 && (settings().only.empty() || settings().only == prefix + "*");
}

void run_case(const std::string &name, const std::function<void(Random &)> &body)
{
    const bool wanted = settings().only.empty() || fnmatch(settings().only.c_str(), name.c_str(), FNM_EXTMATCH) == 0;
    if (!wanted || tally().seen++ % settings().shards + 1 != settings().shard)
        return;
    constexpr size_t progress_every = 50;
    if (settings().verbose || tally().run % progress_every == 0)
        std::cerr << "case " << tally().run + 1 << ": " << name << std::endl;
    ++tally().run;

    const std::string command = repeating_command(name);
    INFO("to repeat: " << command);
    std::seed_seq letters(name.begin(), name.end());
    Random random(Random(letters)() + settings().seed);
    try
    {
        body(random);
    }
    catch (const Skipped &skipped)
    {
        ++tally().skipped[skipped.reason];
    }
    catch (const std::exception &error)
    {
        FAIL_CHECK("it threw: " << std::string(error.what()));
    }
}

void skip(const std::string &reason)
{
    throw Skipped{reason};
}

void print_summary()
{
    std::cerr << tally().run << " cases in " << CLKernelLibrary::get().get_compile_context().num_built_programs()
              << " programs\n";
    for (const auto &[reason, count] : tally().skipped)
        std::cerr << count << " skipped: " << reason << '\n';
}

bool missed_named_case()
{
    return !settings().only.empty() && tally().seen == 0;
}
} // namespace clfold::validation
