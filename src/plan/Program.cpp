#include "src/plan/Program.h"

#include "src/core/Require.h"
#include "src/plan/Tuning.h"

namespace clfold::detail
{
namespace
{
std::string include(const std::string &file)
{
    return "#include \"clfold/" + file + ".cl\"\n";
}

class Options
{
public:
    void define(const std::string &name, const std::string &value) { _all.insert("-D" + name + "=" + value); }
    void define(const std::string &name, uint64_t value) { define(name, std::to_string(value)); }
    void flag(const std::string &name, bool on)
    {
        if (on)
            _all.insert("-D" + name);
    }
    std::set<std::string> take() { return std::move(_all); }

private:
    std::set<std::string> _all;
};

void define_types(Options &options, const Job &job)
{
    const DataType input = job.tensors[INPUT].data_type();
    const DataType output = job.tensors[OUTPUT].data_type();
    options.define("INPUT_TYPE", text(input));
    options.define("OUTPUT_TYPE", text(output));
    options.flag("QUANTIZED_INPUT", is_data_type_quantized(input));
    options.flag("QUANTIZED_OUTPUT", is_data_type_quantized(output));
    options.flag("INTEGER_OUTPUT", !is_data_type_quantized(output) && !is_data_type_float(output));

    const Arithmetic &arithmetic = job.arithmetic;
    options.define("INDEX", has_wide_indices(job) ? "ulong" : "uint");
    options.define("REAL", arithmetic.uses_double ? "double" : "float");
    options.flag("USES_DOUBLE", arithmetic.uses_double);
    options.define("ACCUMULATOR_BYTES", accumulator_bytes(job));
    if (arithmetic.exact)
    {
        options.define("INTEGER", arithmetic.wide_values ? "long" : "int");
        options.define("SUM", arithmetic.wide_sums ? "long" : "int");
    }
}

void define_traversal(Options &options, const Job &job, const PlanStage &stage)
{
    options.define("WIDTH", stage.vector_width);
    options.define("UNROLL", unroll);
    options.define("CHUNK", stage.traversal == Traversal::ROWS ? stage.vector_width : unroll);
    options.define("RUN_RANK", fold(job, job.axes).reduced.size() - 1);
    options.flag("TEAMED", stage.team > 1 && stage.traversal != Traversal::NARROW);
    options.flag("LOAD_REALIGNED", stage.load == VectorLoad::REALIGNED);
    options.flag("LOAD_UNALIGNED", stage.load == VectorLoad::UNALIGNED);
}
} // namespace

Program program_for(const Job &job, const ExecutionPlan &plan)
{
    const PlanStage &stage = plan.stages.front();
    Options options;
    define_types(options, job);
    define_traversal(options, job, stage);
    options.flag("GIVES_INDEX", job.operation->result == Result::Index);
    options.flag("IGNORES_NAN", job.ignores_nan);
    options.flag("LAST_TIE", job.last_tie);
    return {include("engine/prelude") + include("operations/" + std::string(job.operation->name)) +
                include("engine/job") + include(std::string("traversals/") + to_string(stage.traversal)) +
                include("traversals/merge"),
            options.take()};
}
} // namespace clfold::detail
