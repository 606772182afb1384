// What the host tells a kernel. Both sides compile this file, each with its own index_t and fixed-width integers.
// A device need not take more than 1024 bytes of arguments, and these come close.
// NOLINTBEGIN(modernize-use-using, modernize-avoid-c-arrays)

// The tensors that a kernel can touch.
enum
{
    INPUT,
    OUTPUT,
    PARTNER, // read beside each input element: a mask, a residual, a dot product's other vector
    SCALE,
    BIAS, // or what a reduction adds beta times
    SUM,  // input + residual
    OPERANDS
};

enum
{
    MAX_OUTER_RANK = 6
};

// n / value is (mul_hi(n, multiplier) + n) >> shift, for n below 2^31.
typedef struct
{
    index_t value, multiplier, shift;
} divisor_t;

typedef struct
{
    divisor_t length;
    index_t stride[OPERANDS]; // in elements; a negative one wraps
} dimension_t;

// A traversal names the inner dimensions that it treats specially; one that it does not use has length 1.
typedef struct
{
    dimension_t run;                   // the innermost reduced dimension
    dimension_t line;                  // the kept dimension inside the run
    dimension_t slabs;                 // the kept dimension just outside the run
    dimension_t outer[MAX_OUTER_RANK]; // RUN_RANK more reduced dimensions, then the other kept ones
    index_t outer_rank;
    index_t input_extent;   // from the first input element to just past the last
    index_t partner_origin; // not 0 if the partner is walked backwards
    index_t outputs;
    index_t count; // elements for each output

    divisor_t across; // work-items that lie side by side in a group
    index_t down;     // and how many such layers it has
    divisor_t pieces; // strips in the line, or groups along the slabs
    divisor_t pitch;  // the run's stride in the input
    divisor_t fold;   // elements of an output that one step takes
    index_t group_slabs;
    index_t tile_extent; // input elements

    divisor_t run_steps; // steps that cover one run
    index_t steps;       // and all the runs of an output
    index_t parts;
    index_t part_steps;
} geometry_t;

typedef struct
{
    uint64_t offset[OPERANDS]; // of each first element, in bytes
    uint64_t workspace_offset;
    uint64_t alpha, beta; // the bits of a real_t, or whole numbers under WHOLE_FACTORS
    uint64_t parameter;   // the bits of a real_t: the root of epsilon, or the magnitude of a softmax's beta
    uint32_t divisor;     // of a mean, if not 0
    int32_t input_zero, output_zero;
    float input_scale, inverse_output_scale;
    float rescale; // input_scale / output_scale
} scalars_t;

// The local memory that a tile takes before the table: with room to start past a boundary, to be skewed, and to be
// read in whole words.
#define TILE_BYTES(extent_bytes) (((extent_bytes) / 16 + 3) * 17 / 16 * 16 + 16)

// NOLINTEND(modernize-use-using, modernize-avoid-c-arrays)
