#pragma once

#include "src/plan/Layout.h"
#include "src/plan/Switches.h"

#include <cstring>

namespace clfold::detail
{
/** Some words, and a number unless that is 1. */
struct Note
{
    const char *words;
    uint64_t number;
};

/** One kernel's launch, whole, as a plain value. A traversal makes it, and the planner may cut it into parts. */
struct Launch
{
    Pass pass = Pass::Gather;
    Switches switches;
    /** What is particular to its shape, for people. */
    SmallVector<Note, 12> notes;

    /** The axes as the traversal's kernel takes them. */
    Problem axes;
    work_t work{};
    causal_t causal{};
    /** The words of the traversal's own arguments. */
    SmallVector<index_t, sizeof(windows_t) / sizeof(index_t)> own;

    /** For each part. */
    uint64_t groups = 0;
    uint64_t parts = 1;
    /** Times that it is launched, one after another. */
    uint64_t repeats = 1;
    uint64_t group_size = 1;
    uint64_t local_bytes = 0;
    /** The most that one group has. */
    uint64_t group_outputs = 1;

    /** A part has a multiple of this many steps, and at least the second many. */
    uint64_t round_steps = 1;
    uint64_t least_part_steps = 1;
    /** Whether one output's parts follow each other in memory. */
    bool parts_adjoin = false;
    /** How many times its usual loops a selection may run, in sorts and searches. */
    uint64_t passes = 1;
    /** What the groups fetch, in whole lines of the cache, over what they use. */
    double overfetch = 1;

    divisor_t divisor(uint64_t value) const { return divisor_of(value, switches.WIDE_INDICES); }

    template <typename Arguments>
    void set_own(const Arguments &arguments)
    {
        std::array<index_t, sizeof(arguments) / sizeof(index_t)> words{};
        std::memcpy(words.data(), &arguments, sizeof(arguments));
        own.append(words.data(), words.data() + words.size());
    }

    /** Adds "name value" to the notes, unless the value is 1. */
    void note(const char *name, uint64_t value);
    void note_if(bool condition, const char *words);
};

/** Whether two launches for one job would run alike. */
bool operator==(const Launch &a, const Launch &b);

/** What every traversal's launch starts from. @p steps cover an output, and @p kept are the axes that number them. */
Launch start_launch(const Layout &layout, std::string_view traversal, uint64_t steps, const Axes &kept);

/** Says that a team takes @p round_steps at once, @p unroll for each member, which has @p setup times the usual work
 *  in finding its place. */
void set_rounds(Launch &launch, const Layout &layout, uint64_t round_steps, uint64_t unroll, uint64_t setup = 1);

/** Cuts the steps into up to @p parts, as far as each stays worth a group. */
void cut_into_parts(Launch &launch, uint64_t parts);

/** Such as "fused rows(group 64, vector 8, team 24)". */
std::string description_of(const Launch &launch);
} // namespace clfold::detail
