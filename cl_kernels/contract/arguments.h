// What the host tells a kernel at each launch. Both sides compile this file, each with its own index_t.
// engine/entry.cl puts these pieces into one argument, and src/plan/Arguments.cpp writes it in the same order.
// NOLINTBEGIN(modernize-use-using)

// The tensors that a job can have.
enum
{
    INPUT,
    OUTPUT,
    PARTNER, // read beside each input element: a mask, a residual, a dot product's other vector; or a
             // sample's uniform numbers
    SCALE,
    BIAS,    // or what a reduction adds beta times
    SECOND,  // result: input + residual, a top-k's indices, a pair's other half, or the scales of a quantization
    LENGTHS, // an S32 for each output of a softmax: its elements past that many are left out
    THIRD,   // result: the zero points of a quantization
    OPERANDS,
    PLACES = LENGTHS // for a reduction's rows that lie anywhere: two S64 for each, its position and its result's
};

// How the lanes of a vector lie in an operand.
typedef enum
{
    UNTOUCHED, // the launch does not use it, and is not given its buffer
    SHARED,    // all on one element
    SCATTERED, // each where the traversal says
    ADJACENT,  // on neighbours, which are moved one by one
    ALIGNED,   // on neighbours, moved as one aligned vector; one by one if the tensor was given another offset
    REALIGNED  // on neighbours, cut from the two aligned vectors around them
} access_t;

// The numbers that an operation computes with.
typedef struct
{
    uint64_t alpha, beta;     // the bits of a real_t, or whole numbers under WHOLE_FACTORS
    uint64_t parameter;       // the bits of a real_t: the root of epsilon, a softmax's |beta|, a variance's correction
    uint64_t mean_multiplier; // with mean_shift, divides an integer sum as a divisor_t does
    uint64_t selected;        // the k of a top-k or a sample
    uint32_t mean_shift;
    uint32_t divisor;                    // of a mean, if not 0
    float binary_beta, binary_beta_rest; // a softmax's beta times log2(e), in two positive parts
    int32_t input_zero, output_zero;
    float input_scale;
    float output_factor; // 1 / output_scale; for doubles the scale itself, as its inverse would be rounded
    float rescale;       // input_scale / output_scale
    uint32_t zero;       // which no compiler knows
} scalars_t;

// n / value is (mul_hi(n, multiplier) + n) >> shift, while n's top bit is clear.
typedef struct
{
    index_t value, multiplier, shift;
} divisor_t;

// The size of the work, in every traversal.
typedef struct
{
    index_t outputs;
    index_t count;          // elements for each output
    index_t steps;          // that cover them
    index_t part_steps;     // that one group takes
    index_t input_extent;   // from the first input element to just past the last
    index_t partner_origin; // not 0 if the partner is walked backwards
    index_t gathered_parts; // of each output, in the workspace
    index_t fan_bits;       // under MERGES_LAST, 2 to this power of them are merged at once
    index_t spare_start;    // the byte of local memory after the traversal's and the merge's table
} work_t;

// Under CAUSAL, an output's query is its number over `inside`, modulo `queries`.
typedef struct
{
    divisor_t inside, queries;
} causal_t;

// Each traversal's own arguments. Its file in traversals/ explains the terms.

typedef struct
{
    divisor_t run_steps; // steps that cover one run
    divisor_t team;
    index_t group_rows;
} rows_t;

typedef struct
{
    divisor_t across;      // strips in a group
    divisor_t line_strips; // strips in a line
    index_t team;
} columns_t;

typedef struct
{
    divisor_t run_steps;   // steps that cover one run
    divisor_t across;      // work-items that cover a wide line
    divisor_t slab_groups; // groups that cover the axis of slabs
    index_t group_slabs;
    index_t step_lines; // of each slab
    index_t team;
} narrow_t;

typedef struct
{
    divisor_t group_outputs;
    divisor_t groups_until_wrap, steps_until_wrap;
    index_t outputs_until_wrap, elements_until_wrap;
    index_t step_elements; // of each output
    index_t extent;        // input elements that a step stages
    index_t room; // the elements that the tile has room for. That of any results, and the team's table, follow it
    index_t team;
} tile_t;

typedef struct
{
    divisor_t run_steps; // steps that cover one run
    divisor_t strip_outputs;
    divisor_t line_strips; // strips in a line
    index_t group_strips;
} loops_t;

typedef struct
{
    index_t group_outputs;
} merge_t;

typedef struct
{
    divisor_t neighbours; // work-items that follow each other on one output or, side by side, as one member
    index_t team, group_rows;
    index_t side_by_side;
} scan_t;

typedef struct
{
    index_t rounds, hop; // of a part, and from one to the next
} order_t;

typedef struct
{
    order_t order;
} insertion_t;

typedef struct
{
    index_t keep, full; // entries after a cut, and at which there is one
    order_t order;
    index_t seeds; // whether the first cut is among each work-item's best
} shortlist_t;

typedef struct
{
    divisor_t keep; // entries of each part's list
    divisor_t output_groups;
    index_t levels;
} zip_t;

typedef struct
{
    index_t launches;
    index_t entries; // as many as fit what an output has of the workspace
} search_t;

// How windows lie along one axis. Positions count from the start of its padding.
typedef struct
{
    divisor_t dilation;
    index_t stride;
    index_t first, end;                 // the input's elements
    index_t counted_first, counted_end; // those that a mean divides by
} frame_t;

typedef struct
{
    frame_t frame[3]; // NOLINT(modernize-avoid-c-arrays)
    index_t items;
    index_t lane_length, outer_length; // the outputs along those axes
    index_t run;                       // and those that a work-item has along the outer one
    index_t input_origin;              // where the padding would start
    index_t index_origin;              // and its index. The THIRD operand's strides number the elements.
} windows_t;

// NOLINTEND(modernize-use-using)
