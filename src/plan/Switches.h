#pragma once

#include "src/describe/Job.h"

#include <set>
#include <string>

namespace clfold::detail
{
/** The -D options of a program. The file that it includes says what each means. */
struct Switches
{
// NOLINTBEGIN(bugprone-macro-parentheses)
#define SWITCH(type, name) type name{};
#define OPERAND_SWITCH(type, name) std::array<type, OPERANDS> name{};
// NOLINTEND(bugprone-macro-parentheses)
#include "cl_kernels/contract/switches.h"
#undef SWITCH
#undef OPERAND_SWITCH
};

bool operator==(const Switches &a, const Switches &b);

/** With those set that say what a job computes. */
Switches switches_of(const Job &job);

std::set<std::string> as_options(const Switches &switches);
} // namespace clfold::detail
