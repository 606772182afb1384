#include "src/plan/Program.h"

#include "src/core/Require.h"

namespace clfold::detail
{
Program program_of(const Job &job, const Launch &launch, const Compiler &compiler)
{
    Switches switches = launch.switches;
    switches.AMPERE = compiler.for_ampere;
    switches.PTX_FENCES = compiler.for_volta;

    Program program{std::string(switches.TRAVERSAL), {}, as_options(switches)};
    for (const std::string &file :
         {text("operations/", job.operation->name), text("traversals/", switches.TRAVERSAL), text("engine/entry")})
        program.source += text("#include \"clfold/", file, ".cl\"\n");
    program.options.insert("-w"); // PoCL would count its warnings on the app's stderr
    if (switches.SUB_GROUPS || (switches.MERGES_LAST && !switches.PTX_FENCES))
        program.options.insert(compiler.has_opencl_3 ? "-cl-std=CL3.0" : "-cl-std=CL2.0");
    // Exponentials are promised only down to the smallest normal number, and cost half as much without the rest.
    if (job.operation == &softmax_operation || job.operation == &log_softmax_operation ||
        job.operation->id == ReductionOperation::LOG_SUM_EXP)
        program.options.insert("-cl-denorms-are-zero");
    return program;
}
} // namespace clfold::detail
