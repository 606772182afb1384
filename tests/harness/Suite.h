#pragma once

#include "arm_compute/core/CL/CLKernelLibrary.h"

#include <doctest/doctest.h>

#include <functional>
#include <random>

namespace clfold::validation
{
struct Settings
{
    bool full = false;
    uint64_t seed = 1;
    /** This process takes every shards-th case, from the shard-th on. */
    size_t shard = 1;
    size_t shards = 1;
    /** If not empty, a shell pattern for the names of the cases to run. */
    std::string only;
    bool verbose = false;
};

Settings &settings();
/** Whether this process runs every case whose name starts so, so that their coverage can be asserted. */
bool runs_all_of(const std::string &prefix);

using Random = std::mt19937_64;

/** Runs one named case, if the settings select it, with a generator that depends only on the name and the seed. */
void run_case(const std::string &name, const std::function<void(Random &)> &body);
/** Counts the running case as skipped. */
[[noreturn]] void skip(const std::string &reason);

/** Prints the counts, and each reason for skipping. */
void print_summary();
/** Whether --only named a case that does not exist. */
bool missed_named_case();

inline const DeviceProfile &profile()
{
    return CLKernelLibrary::get().profile();
}
} // namespace clfold::validation

/** A test that is a single case. Its body has the case's generator, as `random`. */
#define DEVICE_TEST(name) DEVICE_TEST_AS(name, DOCTEST_ANONYMOUS(device_test))
#define DEVICE_TEST_AS(name, function)                                                                                 \
    static void function(Random &random);                                                                              \
    TEST_CASE(name)                                                                                                    \
    {                                                                                                                  \
        run_case(name, function);                                                                                      \
    }                                                                                                                  \
    static void function([[maybe_unused]] Random &random)
