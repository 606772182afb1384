#pragma once

#include "arm_compute/runtime/CL/CLTensor.h"

/** Row-major matrix products, by CLBlast, on the scheduler's queue. */
namespace example
{
/** One matrix for each head. */
struct Matrices
{
    const clfold::CLTensor *tensor;
    size_t offset;
    size_t leading_dimension;
    size_t stride;
};

/** c = a b, where a is m by k, and b is k by n or else its transpose. */
void multiply_heads(size_t heads, bool transposes_b, size_t m, size_t n, size_t k, const Matrices &a, const Matrices &b,
                    const Matrices &c);

/** Each of so many @p rows of x, from the @p first on, times the weights, which are (inputs, outputs). */
void multiply_rows(const clfold::CLTensor &x, size_t first, size_t rows, const clfold::CLTensor &weights,
                   const clfold::CLTensor &y);
} // namespace example
