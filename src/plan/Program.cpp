#include "src/plan/Program.h"

#include "src/core/Require.h"
#include "src/plan/Geometry.h"
#include "src/plan/Tuning.h"

namespace clfold::detail
{
namespace
{
constexpr std::array<const char *, OPERANDS> operand_macros{"INPUT", "OUTPUT", "PARTNER", "SCALE", "BIAS", "SUM"};

std::string include(const std::string &file)
{
    return "#include \"clfold/" + file + ".cl\"\n";
}

class Options
{
public:
    void define(const std::string &name, const std::string &value) { _all.insert("-D" + name + "=" + value); }
    void define(const std::string &name, uint64_t value) { define(name, std::to_string(value)); }
    void flag(std::string_view name, bool on = true)
    {
        if (on)
            _all.insert("-D" + std::string(name));
    }
    std::set<std::string> take() { return std::move(_all); }

private:
    std::set<std::string> _all;
};

/** Along which a work-item walks through a tile. */
const Axis &share_axis(const Problem &problem, const PlanStage &stage)
{
    return problem.reduced.at(stage.crosswise ? 1 : 0);
}

/** Decides how a stage reads or writes each operand; accumulator.cl lists the ways. */
class Accesses
{
public:
    Accesses(const Job &job, const PlanStage &stage)
        : _job(job), _stage(stage), _problem(fold(job, job.axes)), _roles(cast_roles(_problem, stage))
    {}

    const char *of(size_t operand) const
    {
        const bool per_output = (operand == SCALE || operand == BIAS) && extent(_problem.reduced, operand) == 1;
        if (!uses(_job, operand) || per_output)
            return "STEADY";
        if (_stage.traversal == Traversal::TILE) // whose output is copied out flat, unless it has gaps
        {
            if (!is_written(operand) && operand != INPUT && share_axis(_problem, _stage).stride[operand] == 0)
                return "BROADCAST";
            const Block block = block_of(_problem, _stage);
            return operand == OUTPUT && follows_input(OUTPUT) && block.extent == block.outputs * block.elements
                       ? "ALIGNED"
                       : "SCATTERED";
        }
        if (_stage.traversal == Traversal::LOOPS)
            return in_loops(operand);
        if (!is_written(operand) && operand != INPUT && extent(lane_axes(), operand) == 1)
            return "BROADCAST";
        const bool whole_pieces = _stage.vector_width * element_bytes(_job, operand) % piece_bytes == 0;
        if (_stage.load == VectorLoad::SPREAD || !whole_pieces || !follows_input(operand))
            return "SCATTERED";
        if (operand == INPUT && _stage.load == VectorLoad::REALIGNED)
            return "REALIGNED";
        return _stage.load != VectorLoad::UNALIGNED && stays_aligned(operand) ? "ALIGNED" : "UNALIGNED";
    }

private:
    const char *in_loops(size_t operand) const
    {
        // A reduction's results go along the line, which a window can change.
        const bool results = operand == OUTPUT && !keeps_shape(_job);
        if (_job.single_elements || (results && _job.takes_windows))
            return "SCATTERED";
        Axes axes;
        if (results || _stage.side_by_side)
            axes.push_back(_roles.line);
        if (!results && (_stage.fold > 1 || !_stage.side_by_side))
            axes.push_back(_roles.run);
        if (!is_written(operand) && operand != INPUT && extent(axes, operand) == 1)
            return "BROADCAST";
        const bool dense =
            axes[0].stride[operand] == 1 && (axes.size() == 1 || axes[1].stride[operand] == axes[0].length);
        return dense ? "UNALIGNED" : "SCATTERED";
    }

    /** Those along which the lanes of a vector can differ. */
    Axes lane_axes() const
    {
        switch (_stage.traversal)
        {
        case Traversal::ROWS:
            return {_roles.run};
        case Traversal::COLUMNS:
            return _stage.load == VectorLoad::SPREAD ? _problem.kept : Axes{_roles.line};
        case Traversal::NARROW:
            return {_roles.line, _roles.run, _roles.slabs};
        default:
            Axes all = _problem.kept;
            all.insert(all.end(), _problem.reduced.begin(), _problem.reduced.end());
            return all;
        }
    }

    bool follows_input(size_t operand) const
    {
        const Axes axes = lane_axes();
        return std::all_of(axes.begin(), axes.end(),
                           [&](const Axis &axis) { return axis.stride[operand] == axis.stride[INPUT]; });
    }

    /** Whether the operand's vectors are aligned wherever the input's are or, if those need not be, in any case. */
    bool stays_aligned(size_t operand) const
    {
        const auto start = [&](size_t of) {
            return _job.tensors[of].offset_first_element_in_bytes() / element_bytes(_job, of);
        };
        const uint64_t with_input = _stage.load == VectorLoad::REALIGNED ? 0 : 1;
        uint64_t bits = start(operand) - with_input * start(INPUT);
        for (const Axes *axes : {&_problem.kept, &_problem.reduced})
            for (const Axis &axis : *axes)
                if (axis.stride[operand] != 1 || axis.stride[INPUT] != 1)
                    bits |= axis.stride[operand] - with_input * axis.stride[INPUT];
        return bits % _stage.vector_width == 0;
    }

    const Job &_job;
    const PlanStage &_stage;
    Problem _problem;
    Roles _roles;
};

void define_arithmetic(Options &options, const Job &job)
{
    const Arithmetic &arithmetic = job.arithmetic;
    options.define("INDEX", has_wide_indices(job) ? "ulong" : "uint");
    options.flag("USES_DOUBLE", arithmetic.uses_double);
    options.flag("IGNORES_NAN", job.ignores_nan);
    options.define("ENTRY_BYTES", entry_bytes(job));
    if (arithmetic.exact)
    {
        options.define("INTEGER", arithmetic.wide_values ? "long" : "int");
        options.define("INTEGER_SUM", arithmetic.wide_sums ? "long" : "int");
    }
}

void define_tile(Options &options, const Job &job, const PlanStage &stage)
{
    const Problem problem = fold(job, job.axes);
    const Axis &run = problem.reduced.front();
    const uint64_t element = element_bytes(job, INPUT);
    const bool deep = stage.fold > run.length && !stage.crosswise;
    options.define("STORED",
                   std::array{"uchar", "ushort", "uint", "ulong"}.at(static_cast<size_t>(__builtin_ctzl(element))));
    options.define("ADJACENT", share_axis(problem, stage).stride[INPUT] == 1 ? 1 : 0);
    options.flag("CROSSWISE", stage.crosswise);
    options.flag("DEEP", deep);
    if (deep)
        options.define("RUN_TEAM", divide_up(stage.team, stage.fold / run.length));
    options.flag("TEAMED", stage.team > 1 || stage.fold < positions(problem.reduced));
    options.define("SPAN", std::gcd(stage.group_size, 32U));
    if (takes_whole_runs(stage, run))
        options.define("TAIL", run.length % stage.chunk);
    // Neighbouring work-items go to the outputs of one line, and then to the next line.
    const bool has_line = !problem.kept.empty() && problem.kept.front().stride[INPUT] == 1;
    const uint64_t line = has_line ? problem.kept.front().length : 1;
    const uint64_t apart = stage.slabs > line ? problem.kept.at(has_line ? 1 : 0).stride[INPUT] : 1;
    options.flag("SKEWED", std::gcd(apart * element, uint64_t{128}) > 2 * std::max<uint64_t>(line * element, 4));
}

void define_walk(Options &options, const Job &job, const PlanStage &stage)
{
    const bool all_alike = stage.team == 1 && stage.traversal != Traversal::ROWS;
    options.define("SURE_STEPS", stage.one_round ? stage.unroll - (all_alike ? 0 : 1) : 0);
    options.define("RAGGED", fold(job, job.axes).reduced.front().length % stage.fold != 0 ? 1 : 0);
    options.flag("TEAMED", merges_in_group(stage));
    options.define("SHIFTED", stage.load == VectorLoad::SHIFTED ? 1 : 0);
}

void define_traversal(Options &options, const Job &job, const PlanStage &stage)
{
    options.define("GATHERS", stage.pass != Pass::REWRITE ? 1 : 0);
    options.define("REWRITES", stage.pass != Pass::GATHER ? 1 : 0);
    options.define("WIDTH", stage.vector_width);
    options.define("UNROLL", stage.unroll);
    options.define("CHUNK", stage.chunk);
    options.define("AHEAD", stage.ahead);
    options.define("PARTS_FIRST", stage.parts_first ? 1 : 0);
    options.flag("LISTED", job.listed_extent > 0);
    options.define("RUN_RANK", fold(job, job.axes).reduced.size() - 1);
    const size_t kept_rank = std::max<size_t>(cast_roles(fold(job, job.axes), stage).outer.size(), 1);
    options.define("KEPT_RANK", kept_rank <= 2 && !job.takes_windows ? kept_rank : 0);
    if (stage.traversal == Traversal::TILE)
        return define_tile(options, job, stage);
    if (stage.traversal != Traversal::LOOPS)
        return define_walk(options, job, stage);
    options.flag("IN_LOOPS");
    options.define("SIDE_BY_SIDE", stage.side_by_side ? 1 : 0);
    options.define("FOLD", stage.fold);
}
} // namespace

Program program_for(const Job &job, const ExecutionPlan &plan, size_t stage_index)
{
    const PlanStage &stage =
        plan.stages.at(plan.stages.at(stage_index).traversal == Traversal::MERGE ? 0 : stage_index);
    Options options;
    const Accesses accesses(job, stage);
    for (size_t operand = 0; operand < OPERANDS; ++operand)
    {
        options.define(operand_macros[operand] + std::string("_TYPE"), text(job.tensors[operand].data_type()));
        options.define(operand_macros[operand] + std::string("_ACCESS"), accesses.of(operand));
    }
    define_arithmetic(options, job);
    define_traversal(options, job, stage);
    for (const std::string_view flag : job.flags)
        options.flag(flag);

    std::set<std::string> all = options.take();
    all.insert("-w"); // PoCL would count its warnings on the app's stderr
    // Exponentials are promised only down to the smallest normal number, and cost half as much without the rest.
    if (job.operation == &softmax_operation || job.operation == &log_softmax_operation ||
        job.operation->id == ReductionOperation::LOG_SUM_EXP)
        all.insert("-cl-denorms-are-zero");

    std::string source = include("engine/prelude") + include("operations/" + std::string(job.operation->name)) +
                         include("engine/job") + include(std::string("traversals/") + to_string(stage.traversal));
    if (stage.pass == Pass::GATHER)
        source += include("traversals/merge");
    return {source, all};
}
} // namespace clfold::detail
