// Every -D option of a program, with its type on the host. All are always defined, and tested by value.
// src/plan/Switches.h makes a field of each, and prints them; kernels do not include this file.

// What is computed
OPERAND_SWITCH(DataType, TYPE) // INPUT_TYPE and so on; UNKNOWN if the job has no such operand
SWITCH(bool, WIDE_INDICES)     // index_t has 64 bits, not 32
SWITCH(bool, USES_DOUBLE)      // real_t is double, not float
SWITCH(bool, WHOLE_VALUES)     // values are integers, not real_t
SWITCH(bool, EXACT)            // and so are sums
SWITCH(bool, WIDE_VALUES)      // a whole value has 64 bits, not 32
SWITCH(bool, WIDE_SUMS)        // and an exact sum
SWITCH(bool, LONG_SUMS)        // whole values are added up in 128 bits, for a mean or a real result
SWITCH(uint64_t, ENTRY_BYTES)  // what the host has allowed for an accumulator in tables and the workspace
SWITCH(bool, IS_LAYER)         // there is a result for each element, not for each output
SWITCH(bool, GIVES_INDEX)      // the result is a position
SWITCH(bool, AVERAGES)         // the result is an exact sum, which the engine divides by the count
SWITCH(bool, IGNORES_NAN)      // NaNs are left out, and the rest are counted
SWITCH(bool, LAST_TIE)         // of equal extremes, the last one's index is given
SWITCH(bool, NEGATED)          // a softmax's beta is negative
SWITCH(bool, CAUSAL)           // its query i of q leaves out all but the first i + 1 + k - q of its k keys
SWITCH(bool, TAKES_CODES)      // values are codes plus a constant, which exponentials lose; beta has their scale
SWITCH(bool, ADDS_PARTNER)     // the partner is a residual, added to each element
SWITCH(bool, COMPLEX_PRODUCT)  // the input and the partner are complex factors
SWITCH(bool, CONJUGATES)       // and the input is conjugated
SWITCH(bool, BLENDS)           // the result is multiplied by alpha, and takes in beta
SWITCH(bool, WHOLE_FACTORS)    // the same in integers
SWITCH(bool, REQUANTIZES)      // an exact result's scale is not the input's
SWITCH(uint64_t, ACTIVATION)   // what follows a bias, numbered as in operations/common/activations.cl
SWITCH(bool, POOLS)            // each output has a window, whose number of elements is its own
SWITCH(bool, FEW_TERMS)        // which is too small for a sum to need compensation
SWITCH(bool, FLOORED)          // a window's maximum is at least what its missing elements are given
SWITCH(bool, REVERSED)         // a scan starts from the end
SWITCH(bool, EXCLUSIVE)        // and leaves each element out of its own result
SWITCH(bool, SMALLEST)         // a top-k's best elements are the smallest

// What the device is good at
SWITCH(bool, QUICK_MATH)    // fma() and exp2() are single instructions; else they are avoided
SWITCH(bool, SHORT_OFFSETS) // no buffer passes 4 GiB, and 64-bit arithmetic is dear, so byte offsets have 32 bits
SWITCH(bool, RECOMPUTES)    // values are worked out again after a gather, where keeping them would take many registers
SWITCH(bool, SUB_GROUPS)    // the last rounds of a team's merge stay in one sub-group, with no barrier
SWITCH(bool, AMPERE)        // the compiler is NVIDIA's, for a GPU with the instructions in engine/ampere.cl
SWITCH(bool, PTX_FENCES)    // or at least for one whose atomics release and acquire

// Every launch
SWITCH(std::string_view, TRAVERSAL) // the kernel's name
OPERAND_SWITCH(access_t, ACCESS)    // INPUT_ACCESS and so on; 0 if the launch does not use the operand
SWITCH(bool, SCALE_STEADY)          // the scale is the same for all elements of an output
SWITCH(bool, BIAS_STEADY)           // and the bias
SWITCH(bool, GATHERS)               // the launch reduces elements
SWITCH(bool, REWRITES)              // it writes a result for each element
SWITCH(bool, HAS_WORKSPACE)         // it is one of the launches of a split
SWITCH(bool, HAS_SCRATCH)           // it has local memory
SWITCH(uint64_t, SLOTS)             // the operands that it touches
SWITCH(bool, PARTS_FIRST)           // its first dimension counts the parts, and its second the groups
SWITCH(uint64_t, REDUCED_RANK)      // the reduced axes; the first is the run
SWITCH(uint64_t, KEPT_RANK)         // the kept axes
SWITCH(uint64_t, WIDTH)             // lanes in a vector
SWITCH(uint64_t, UNROLL)            // steps in a round, whose loads are in flight together
SWITCH(uint64_t, CHUNK)             // elements of an output that the operation absorbs at once
SWITCH(uint64_t, TABLE_GAP)         // if not 0, the table skips an entry after this many, to use all banks

// Splits
SWITCH(bool, MERGES_LAST)      // a gather's groups that finish last merge the others' results
SWITCH(bool, MERGES_FIRST)     // each group of a map starts by merging those of its outputs
SWITCH(uint64_t, MERGE_UNROLL) // partial results whose loads are in flight together

// Walks: rows, columns and narrow
SWITCH(bool, TEAMED)         // an output has several accumulators, which the group merges in a table
SWITCH(uint64_t, SURE_STEPS) // if not 0, there is one round, and no work-item lacks this many of its steps
SWITCH(uint64_t, AHEAD)      // steps whose scale and bias are loaded together; a pool's bands
SWITCH(bool, HAS_EDGES)      // rows: a run's steps are its aligned vectors, and the rest goes one by one
SWITCH(bool, REREADS)        // rows: a layer has several rounds, and asks the cache to drop its stores and second loads
SWITCH(bool, PAIRS_STEPS)    // rows: neighbouring members store the two halves of 32 aligned bytes
SWITCH(bool, PARTIAL_STEPS)  // sweeps: some steps lack some lanes
SWITCH(bool, RAGGED)         // sweeps: a run's last step lacks more lanes than its others
SWITCH(bool, GUARDS_LANES)   // sweeps: a scattered lane without an element has no safe place to load from
SWITCH(bool, FULL_ROUNDS)    // sweeps: rounds that lack nothing have a copy of the code with no tests
SWITCH(bool, SHIFTED)        // columns: each member loads the aligned vector that starts before its strip

// Tiles
SWITCH(bool, KEEPS_OUTPUT)  // a work-item stays on one output, with a team or through steps; else it takes several
SWITCH(bool, RESULTS_TILE)  // results are staged apart from the input, which is of another size or lies otherwise
SWITCH(bool, SKEWED)        // the tile has a gap after each row of banks
SWITCH(uint64_t, COPY_SPAN) // neighbouring work-items that copy neighbouring vectors
SWITCH(bool, DEEP)          // a tile holds several runs of an output, and each is a share
SWITCH(uint64_t, RUN_TEAM)  // members that then take one run together
SWITCH(bool, CROSSWISE)     // it holds many short runs, and a share has one element of each
SWITCH(bool, DENSE_SHARES)  // a share's elements are neighbours
SWITCH(bool, WHOLE_RUNS)    // each share is one whole run
SWITCH(uint64_t, TAIL) // the elements that it then has in its last chunk: if that is a full one, it is the only one

// Scans and selections
SWITCH(bool, STAGES_STORES)   // scan: results go through the scratch, so that neighbours store neighbouring vectors
SWITCH(uint64_t, HELD_RANKS)  // insertion: the k
SWITCH(bool, SHORT_ENTRIES)   // and whether a key and an index fit one word
SWITCH(bool, FROM_LISTS)      // shortlist: it reads the parts' lists, not the input
SWITCH(uint64_t, SEARCH_BINS) // search: a power of two

// Windows
SWITCH(uint64_t, SLIDING_LINES) // if not 0, a window's lines, which outputs that overlap share
SWITCH(uint64_t, INNER_TAPS)    // and its taps along the inner axis
SWITCH(uint64_t, LANE_AXIS)     // the kept axis that the lanes lie along

// Loops
SWITCH(bool, IN_LOOPS)        // the code is inside loops that a CPU's compiler is to make vectors of
SWITCH(bool, SIDE_BY_SIDE)    // a step has lanes for all outputs of a strip; else the outputs take turns
SWITCH(uint64_t, LINE_STRIDE) // if not 0, that of the input, whose short runs are then loaded whole and shuffled
SWITCH(uint64_t, RUN_LANES)   // lanes that an output has along its run
