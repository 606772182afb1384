#pragma once

#include "src/plan/Launch.h"

namespace clfold::detail
{
/** What the compiler is given. No length, stride or scale is in it, so many jobs share one. */
struct Program
{
    std::string kernel;
    std::string source;
    std::set<std::string> options;
};

/** What a program takes from the driver, and no plan does. */
struct Compiler
{
    bool for_ampere = false;
    bool for_volta = false;
    bool has_opencl_3 = false;
};

Program program_of(const Job &job, const Launch &launch, const Compiler &compiler = {});
} // namespace clfold::detail
