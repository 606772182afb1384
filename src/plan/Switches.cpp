#include "src/plan/Switches.h"

#include "src/core/Require.h"

namespace clfold::detail
{
Switches switches_of(const Job &job)
{
    Switches switches;
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        switches.TYPE[operand] = job.tensors[operand].data_type();
    const Arithmetic &arithmetic = job.arithmetic;
    switches.WIDE_INDICES = has_wide_indices(job);
    switches.USES_DOUBLE = arithmetic.uses_double;
    switches.EXACT = arithmetic.exact;
    switches.WHOLE_VALUES = arithmetic.whole_values;
    switches.WIDE_VALUES = arithmetic.whole_values && arithmetic.wide_values;
    switches.LONG_SUMS = arithmetic.long_sums;
    switches.WIDE_SUMS = arithmetic.exact && arithmetic.wide_sums;
    switches.ENTRY_BYTES = entry_bytes(job);
    switches.IS_LAYER = keeps_shape(job);
    switches.GIVES_INDEX = job.operation->result == Result::Index || selects(job);
    switches.AVERAGES = job.operation->result == Result::Average && arithmetic.exact && !arithmetic.long_sums;
    switches.IGNORES_NAN = job.variant.ignores_nan && !is_empty(job);

    const Variant &variant = job.variant;
    switches.LAST_TIE = variant.last_tie;
    switches.NEGATED = variant.negative_beta;
    switches.CAUSAL = variant.causal;
    switches.TAKES_CODES = variant.takes_codes;
    switches.ADDS_PARTNER = variant.partner == Partner::Residual;
    switches.COMPLEX_PRODUCT = takes_single_elements(job);
    switches.CONJUGATES = variant.partner == Partner::ConjugateFactor;
    switches.BLENDS = variant.blend == Blend::Real;
    switches.WHOLE_FACTORS = variant.blend == Blend::Whole;
    switches.REQUANTIZES = variant.requantizes;
    switches.ACTIVATION = static_cast<uint64_t>(job.activation);
    switches.REVERSED = variant.backwards && scans(job);
    switches.SMALLEST = variant.backwards && selects(job);
    switches.EXCLUSIVE = variant.exclusive;
    return switches;
}

bool operator==(const Switches &a, const Switches &b)
{
#define SWITCH(type, name) a.name == b.name &&
#define OPERAND_SWITCH SWITCH
    return
#include "cl_kernels/contract/switches.h"
        true;
#undef SWITCH
#undef OPERAND_SWITCH
}

std::set<std::string> as_options(const Switches &switches)
{
    constexpr std::array<const char *, OPERANDS> operands{"INPUT", "OUTPUT", "PARTNER", "SCALE",
                                                          "BIAS",  "SECOND", "LENGTHS", "THIRD"};
    std::set<std::string> options;
#define SWITCH(type, name) options.insert(text("-D" #name "=", switches.name));
#define OPERAND_SWITCH(type, name)                                                                                     \
    for (size_t operand = 0; operand < OPERANDS; ++operand)                                                            \
        options.insert(text("-D", operands[operand], "_" #name "=", switches.name[operand]));
#include "cl_kernels/contract/switches.h"
#undef SWITCH
#undef OPERAND_SWITCH
    return options;
}
} // namespace clfold::detail
