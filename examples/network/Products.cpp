#include "examples/network/Products.h"

#include <clblast.h>

namespace example
{
using namespace clfold;
using clblast::Layout;
using clblast::Transpose;

namespace
{
void check(clblast::StatusCode status)
{
    if (status != clblast::StatusCode::kSuccess)
        throw std::runtime_error("CLBlast returned " + std::to_string(static_cast<int>(status)));
}
} // namespace

void multiply_heads(size_t heads, bool transposes_b, size_t m, size_t n, size_t k, const Matrices &a, const Matrices &b,
                    const Matrices &c)
{
    check(clblast::GemmStridedBatched(
        Layout::kRowMajor, Transpose::kNo, transposes_b ? Transpose::kYes : Transpose::kNo, m, n, k, 1.0F,
        a.tensor->cl_buffer()(), a.offset, a.leading_dimension, a.stride, b.tensor->cl_buffer()(), b.offset,
        b.leading_dimension, b.stride, 0.0F, c.tensor->cl_buffer()(), c.offset, c.leading_dimension, c.stride, heads,
        &CLScheduler::get().queue()()));
}

void multiply_rows(const CLTensor &x, size_t first, size_t rows, const CLTensor &weights, const CLTensor &y)
{
    const size_t inputs = weights.info()->dimension(0);
    const size_t outputs = weights.info()->dimension(1);
    cl_command_queue *const queue = &CLScheduler::get().queue()();
    if (rows == 1)
        check(clblast::Gemv(Layout::kRowMajor, Transpose::kNo, outputs, inputs, 1.0F, weights.cl_buffer()(), 0, inputs,
                            x.cl_buffer()(), first * inputs, 1, 0.0F, y.cl_buffer()(), 0, 1, queue));
    else
        check(clblast::Gemm(Layout::kRowMajor, Transpose::kNo, Transpose::kYes, rows, outputs, inputs, 1.0F,
                            x.cl_buffer()(), first * inputs, inputs, weights.cl_buffer()(), 0, inputs, 0.0F,
                            y.cl_buffer()(), 0, outputs, queue));
}
} // namespace example
