/** @file
 *  clfold's C routines, on the caller's own buffers. They follow CLBlast's conventions.
 *
 *  No set-up is needed: the queue names the context and the device. Any thread may call, on any queue, in order or not.
 *  A call enqueues and does not wait, unless its results go to the host. `event` may be NULL; if it is not, it gets an
 *  event that covers all the call's work, which the caller releases. The caller's arrays may be freed on return.
 *  A bad argument returns CLBlast's matching status, sets clfold_last_error() and writes nothing.
 *
 *  Shapes are row-major, with dimension 0 outermost. Offsets, increments and strides count elements. */
#ifndef CLFOLD_H
#define CLFOLD_H
/* NOLINTBEGIN(modernize-*) */

#include "arm_compute/clfold_status.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/** Why this thread's last failed call failed. The text lasts until its next failure. */
const char *clfold_last_error(void);

/** Frees the programs and scratch memory of all contexts, and with them the library's hold on contexts and queues. */
CLBlastStatusCode clfold_clear_cache(void);

/** As set_program_cache(): the folder of built programs for the whole process. NULL or "" turns the cache off. */
CLBlastStatusCode clfold_set_program_cache(const char *folder);

/** The event of the first launch of this thread's last call, which the caller releases. With the call's own event it
 *  spans all the work. That call must have asked for its event, on a queue with CL_QUEUE_PROFILING_ENABLE. */
CLBlastStatusCode clfold_take_first_event(cl_event *event);

/** @name BLAS
 *  The results of a batch are contiguous. With `batch_count` <= 0 nothing is written, and a dot product's results may
 * be NULL. With `n` <= 0, or `incx` <= 0 in all but the dot products, zeros are. A `_to_host` form writes to a host
 * array, and waits.
 *  @{ */

/** A vector of a batch that is not evenly strided. */
typedef struct
{
    cl_mem buffer;
    size_t offset;
} clfold_vector;

/** The sum of |x|, or of |re| + |im|. Results are real. */
CLBlastStatusCode clfold_asum_strided_batched(CLBlastPrecision precision, int64_t n, cl_mem results,
                                              size_t results_offset, cl_mem x, size_t x_offset, int64_t incx,
                                              int64_t stride, int64_t batch_count, cl_command_queue *queue,
                                              cl_event *event);
CLBlastStatusCode clfold_asum_strided_batched_to_host(CLBlastPrecision precision, int64_t n, void *results, cl_mem x,
                                                      size_t x_offset, int64_t incx, int64_t stride,
                                                      int64_t batch_count, cl_command_queue *queue, cl_event *event);

/** The same for `batch_count` vectors that lie anywhere. Each buffer among them costs one reduction. */
CLBlastStatusCode clfold_asum_batched(CLBlastPrecision precision, int64_t n, cl_mem results, size_t results_offset,
                                      const clfold_vector *x, int64_t incx, int64_t batch_count,
                                      cl_command_queue *queue, cl_event *event);
CLBlastStatusCode clfold_asum_batched_to_host(CLBlastPrecision precision, int64_t n, void *results,
                                              const clfold_vector *x, int64_t incx, int64_t batch_count,
                                              cl_command_queue *queue, cl_event *event);

/** The Euclidean norm. Results are real. */
CLBlastStatusCode clfold_nrm2_strided_batched(CLBlastPrecision precision, int64_t n, cl_mem results,
                                              size_t results_offset, cl_mem x, size_t x_offset, int64_t incx,
                                              int64_t stride, int64_t batch_count, cl_command_queue *queue,
                                              cl_event *event);
CLBlastStatusCode clfold_nrm2_strided_batched_to_host(CLBlastPrecision precision, int64_t n, void *results, cl_mem x,
                                                      size_t x_offset, int64_t incx, int64_t stride,
                                                      int64_t batch_count, cl_command_queue *queue, cl_event *event);

/** The lowest index, from 0, of the largest |x| or |re| + |im|. Results are `cl_uint`. */
CLBlastStatusCode clfold_iamax_strided_batched(CLBlastPrecision precision, int64_t n, cl_mem results,
                                               size_t results_offset, cl_mem x, size_t x_offset, int64_t incx,
                                               int64_t stride, int64_t batch_count, cl_command_queue *queue,
                                               cl_event *event);
CLBlastStatusCode clfold_iamax_strided_batched_to_host(CLBlastPrecision precision, int64_t n, void *results, cl_mem x,
                                                       size_t x_offset, int64_t incx, int64_t stride,
                                                       int64_t batch_count, cl_command_queue *queue, cl_event *event);

/** The sum of x * y. With a negative increment a vector is read backwards, down to its offset. */
CLBlastStatusCode clfold_dot_strided_batched(CLBlastPrecision precision, int64_t n, cl_mem results,
                                             size_t results_offset, cl_mem x, size_t x_offset, int64_t incx,
                                             int64_t stride_x, cl_mem y, size_t y_offset, int64_t incy,
                                             int64_t stride_y, int64_t batch_count, cl_command_queue *queue,
                                             cl_event *event);
CLBlastStatusCode clfold_dot_strided_batched_to_host(CLBlastPrecision precision, int64_t n, void *results, cl_mem x,
                                                     size_t x_offset, int64_t incx, int64_t stride_x, cl_mem y,
                                                     size_t y_offset, int64_t incy, int64_t stride_y,
                                                     int64_t batch_count, cl_command_queue *queue, cl_event *event);

/** The same, with a complex x conjugated. */
CLBlastStatusCode clfold_dotc_strided_batched(CLBlastPrecision precision, int64_t n, cl_mem results,
                                              size_t results_offset, cl_mem x, size_t x_offset, int64_t incx,
                                              int64_t stride_x, cl_mem y, size_t y_offset, int64_t incy,
                                              int64_t stride_y, int64_t batch_count, cl_command_queue *queue,
                                              cl_event *event);
CLBlastStatusCode clfold_dotc_strided_batched_to_host(CLBlastPrecision precision, int64_t n, void *results, cl_mem x,
                                                      size_t x_offset, int64_t incx, int64_t stride_x, cl_mem y,
                                                      size_t y_offset, int64_t incy, int64_t stride_y,
                                                      int64_t batch_count, cl_command_queue *queue, cl_event *event);

/** y = x + b along n, in half, single or double. An increment multiplies the whole flat index. y may be x. */
CLBlastStatusCode clfold_bias_add_2d(CLBlastPrecision precision, size_t m, size_t n, cl_mem y, size_t y_offset,
                                     size_t incy, cl_mem x, size_t x_offset, size_t incx, cl_mem b, size_t b_offset,
                                     size_t incb, cl_command_queue *queue, cl_event *event);
CLBlastStatusCode clfold_bias_add_4d(CLBlastPrecision precision, size_t m, size_t n, size_t o, size_t p, cl_mem y,
                                     size_t y_offset, size_t incy, cl_mem x, size_t x_offset, size_t incx, cl_mem b,
                                     size_t b_offset, size_t incb, cl_command_queue *queue, cl_event *event);

/** @}
 *  @name Tensors
 *  An axis counts from the outermost dimension, or from the end if it is negative.
 *  @{ */

typedef enum
{
    CLFOLD_F16 = 1,
    CLFOLD_BF16,
    CLFOLD_F32,
    CLFOLD_F64,
    CLFOLD_S32,
    CLFOLD_U32,
    CLFOLD_S64,
    CLFOLD_U8,
    CLFOLD_S8,
    CLFOLD_QASYMM8,
    CLFOLD_QASYMM8_SIGNED,
    CLFOLD_C64,
    CLFOLD_C128,
    CLFOLD_BOOL, /**< A byte that is true unless it is 0. */
    CLFOLD_S16,
    CLFOLD_U16,
    CLFOLD_U64,
    CLFOLD_QSYMM16
} clfold_type;

typedef struct
{
    cl_mem buffer; /**< May be NULL if a length is 0. */
    size_t offset;
    clfold_type type;
    size_t rank; /**< From 0 to 6. */
    size_t shape[6];
    const size_t *strides; /**< `rank` of them, or NULL if the tensor is dense. */
    float scale;           /**< A quantized code means (code - zero_point) * scale, which must be positive. */
    int32_t zero_point;
} clfold_tensor;

typedef enum
{
    CLFOLD_ARGMAX,
    CLFOLD_ARGMIN,
    CLFOLD_MEAN,
    CLFOLD_PROD,
    CLFOLD_SUM_SQUARE,
    CLFOLD_SUM,
    CLFOLD_MIN,
    CLFOLD_MAX,
    CLFOLD_L1,
    CLFOLD_L2,
    CLFOLD_ABS_MAX,
    CLFOLD_ARG_ABS_MAX,
    CLFOLD_LOG_SUM,
    CLFOLD_LOGSUMEXP,
    CLFOLD_VARIANCE,
    CLFOLD_MIN_MAX, /**< This and the rest are for clfold_reduce_pair(). */
    CLFOLD_MIN_WITH_INDEX,
    CLFOLD_MAX_WITH_INDEX,
    CLFOLD_MEAN_VARIANCE
} clfold_operation;

typedef enum
{
    CLFOLD_PROPAGATE_NAN,
    CLFOLD_IGNORE_NAN
} clfold_nan_policy;

typedef enum
{
    CLFOLD_FIRST_TIE,
    CLFOLD_LAST_TIE
} clfold_tie_policy;

/** What the `_with` form of a routine takes besides. Zeros, or NULL for it all, give the plain form. */
typedef struct
{
    /** NULL, or for each axis of x its largest length, or 0 if that does not change. After the first such call, those
     *  with any smaller lengths and any strides build and allocate nothing. */
    const size_t *largest;
    /** A variance divides by the number of elements less this. */
    double correction;
    /** If not 0, in a softmax over the last axis of k keys, query i of q leaves out the keys after i + k - q. */
    int causal;
    /** NULL, or CLFOLD_S32: the elements of each row of a softmax that are not left out. It broadcasts against the
     *  other axes, and may have a length of 1 in the place of the softmax's own. */
    const clfold_tensor *lengths;
} clfold_options;

/** An `axis_count` that reduces no axis: CLFOLD_SUM_SQUARE then squares each element. */
#define CLFOLD_NO_AXES SIZE_MAX

/** y = alpha * operation(x) + beta * y, over `axis_count` axes, or all if that is 0. y has x's shape without those
 *  axes, or with lengths of 1 in their places. With beta 0 it is not read. */
CLBlastStatusCode clfold_reduce(clfold_operation operation, clfold_nan_policy nan, clfold_tie_policy tie,
                                size_t axis_count, const int *axes, double alpha, double beta, const clfold_tensor *y,
                                const clfold_tensor *x, cl_command_queue *queue, cl_event *event);
CLBlastStatusCode clfold_reduce_with(const clfold_options *options, clfold_operation operation, clfold_nan_policy nan,
                                     clfold_tie_policy tie, size_t axis_count, const int *axes, double alpha,
                                     double beta, const clfold_tensor *y, const clfold_tensor *x,
                                     cl_command_queue *queue, cl_event *event);

/** Two results from one pass: each is what its own reduction would give. A minimum and a maximum have one type. */
CLBlastStatusCode clfold_reduce_pair(const clfold_options *options, clfold_operation operation, clfold_nan_policy nan,
                                     clfold_tie_policy tie, size_t axis_count, const int *axes,
                                     const clfold_tensor *first, const clfold_tensor *second, const clfold_tensor *x,
                                     cl_command_queue *queue, cl_event *event);

/** The bytes of workspace that clfold_sum_forward() needs, under either NaN policy. Buffers may still be NULL. */
CLBlastStatusCode clfold_sum_workspace_size(size_t *bytes, int dim, const clfold_tensor *y, const clfold_tensor *x,
                                            cl_command_queue *queue);

/** The sum over one dimension, in the first `workspace_bytes` of the caller's workspace or, if that is NULL, in the
 * library's. */
CLBlastStatusCode clfold_sum_forward(clfold_nan_policy nan, int dim, const clfold_tensor *y, const clfold_tensor *x,
                                     cl_mem workspace, size_t workspace_bytes, cl_command_queue *queue,
                                     cl_event *event);

/** d = alpha * (the sum of `partitions` m x n matrices) + beta * source, rounded once. The source has d's type, may be
 *  d, and is not read if beta is 0. The accumulator is CLFOLD_F32 or CLFOLD_F64 for floats, and CLFOLD_S32 for bytes.
 */
CLBlastStatusCode clfold_reduce_split_k(clfold_type element, clfold_type accumulator, clfold_type output, size_t m,
                                        size_t n, size_t partitions, double alpha, double beta, cl_mem d,
                                        size_t d_offset, size_t ldd, cl_mem partials, size_t partials_offset,
                                        size_t ld_partials, size_t partition_stride, cl_mem source,
                                        size_t source_offset, size_t ld_source, cl_command_queue *queue,
                                        cl_event *event);

typedef enum
{
    CLFOLD_NO_ACTIVATION,
    CLFOLD_RELU,
    CLFOLD_GELU,
    CLFOLD_GELU_TANH,
    CLFOLD_SILU
} clfold_activation;

/** y = activation(x + bias along the axis). A bias of another shape broadcasts as in NumPy. In every layer, y may be x,
 * or be CLFOLD_F32 if x is narrower.
 */
CLBlastStatusCode clfold_bias_add(int axis, clfold_activation activation, const clfold_tensor *y,
                                  const clfold_tensor *x, const clfold_tensor *bias, cl_command_queue *queue,
                                  cl_event *event);
CLBlastStatusCode clfold_bias_add_with(const clfold_options *options, int axis, clfold_activation activation,
                                       const clfold_tensor *y, const clfold_tensor *x, const clfold_tensor *bias,
                                       cl_command_queue *queue, cl_event *event);

/** y = softmax(beta * x + mask). The mask may be NULL; it broadcasts as in NumPy, and leaves an element out where it
 *  is false or -inf. */
CLBlastStatusCode clfold_softmax(int axis, double beta, const clfold_tensor *y, const clfold_tensor *x,
                                 const clfold_tensor *mask, cl_command_queue *queue, cl_event *event);
CLBlastStatusCode clfold_softmax_with(const clfold_options *options, int axis, double beta, const clfold_tensor *y,
                                      const clfold_tensor *x, const clfold_tensor *mask, cl_command_queue *queue,
                                      cl_event *event);
CLBlastStatusCode clfold_log_softmax(int axis, double beta, const clfold_tensor *y, const clfold_tensor *x,
                                     const clfold_tensor *mask, cl_command_queue *queue, cl_event *event);
CLBlastStatusCode clfold_log_softmax_with(const clfold_options *options, int axis, double beta, const clfold_tensor *y,
                                          const clfold_tensor *x, const clfold_tensor *mask, cl_command_queue *queue,
                                          cl_event *event);

typedef enum
{
    CLFOLD_LAYER_NORM,
    CLFOLD_RMS_NORM,
    CLFOLD_L2_NORMALIZE,
    CLFOLD_INSTANCE_NORM,
    CLFOLD_GROUP_NORM
} clfold_normalization_kind;

typedef struct
{
    clfold_normalization_kind kind;
    double epsilon;
    size_t axis_count; /**< 0 means the last axis or, for instance and group norm, all but axis 0 and the channels. */
    int axes[6];
    int channel_axis; /**< For instance and group norm: 1 in NCHW, -1 in NHWC. */
    unsigned groups;  /**< For group norm. */
} clfold_normalization;

/** y = scale * normalised(x + residual) + bias, and sum = x + residual. All but y and x may be NULL. A scale or a bias
 *  has the shape of the axes or, for instance and group norm, one value for each channel; any other shape broadcasts as
 * in NumPy. */
CLBlastStatusCode clfold_normalize(const clfold_normalization *normalization, const clfold_tensor *y,
                                   const clfold_tensor *sum, const clfold_tensor *x, const clfold_tensor *residual,
                                   const clfold_tensor *scale, const clfold_tensor *bias, cl_command_queue *queue,
                                   cl_event *event);
CLBlastStatusCode clfold_normalize_with(const clfold_options *options, const clfold_normalization *normalization,
                                        const clfold_tensor *y, const clfold_tensor *sum, const clfold_tensor *x,
                                        const clfold_tensor *residual, const clfold_tensor *scale,
                                        const clfold_tensor *bias, cl_command_queue *queue, cl_event *event);

/** @} */

/** @name Selections and scans
 *  Each is along one axis. `options` may be NULL.
 *  @{ */

/** The k largest elements or, unless `smallest` is 0, the k smallest: best first, and of equal ones the first first.
 *  `values` and `indices` have x's shape, but with k along the axis. The indices are S32, U32 or S64. */
CLBlastStatusCode clfold_top_k(const clfold_options *options, int axis, size_t k, int smallest,
                               const clfold_tensor *values, const clfold_tensor *indices, const clfold_tensor *x,
                               cl_command_queue *queue, cl_event *event);

/** Running sums. y has a type that x's sum can have, and may be x. */
CLBlastStatusCode clfold_cumsum(const clfold_options *options, int axis, int exclusive, int reverse,
                                const clfold_tensor *y, const clfold_tensor *x, cl_command_queue *queue,
                                cl_event *event);

/** As SampleInfo. A new temperature or top_p builds nothing, nor does a new k up to `largest_k`, if that is not 0. */
typedef struct
{
    double temperature;
    size_t k;
    double top_p;
    size_t largest_k;
} clfold_sampling;

/** Draws an index from each row of logits. y has x's shape without the axis, or with a length of 1 there. `uniform` is
 *  CLFOLD_F32, of y's shape. */
CLBlastStatusCode clfold_sample(const clfold_options *options, const clfold_sampling *sampling, int axis,
                                const clfold_tensor *y, const clfold_tensor *x, const clfold_tensor *uniform,
                                cl_command_queue *queue, cl_event *event);

/** @} */

/** @name Pooling and quantization
 *  `options` may be NULL.
 *  @{ */

typedef enum
{
    CLFOLD_MAX_POOL,
    CLFOLD_AVERAGE_POOL,
    CLFOLD_L2_POOL
} clfold_pool_kind;

/** As ONNX's MaxPool and AveragePool. Each list has a value for each axis; a stride and a dilation are 1 or more. */
typedef struct
{
    clfold_pool_kind kind;
    size_t axis_count; /**< From 1 to 3. */
    int axes[3];
    size_t window[3];
    size_t stride[3];
    size_t pad_before[3];
    size_t pad_after[3];
    size_t dilation[3];
    int ceil;
    int count_padding;
} clfold_pooling;

/** x is of a float or an 8-bit type, and y of one that its maximum, mean or norm can have. */
CLBlastStatusCode clfold_pool(const clfold_options *options, const clfold_pooling *pooling, const clfold_tensor *y,
                              const clfold_tensor *x, cl_command_queue *queue, cl_event *event);

/** CLFOLD_S8 codes, with a CLFOLD_F32 scale for each slice along `axis_count` axes, or for all of x if that is 0. With
 *  `zero_points`, which may be NULL, they and the codes are CLFOLD_U8, as in ONNX's DynamicQuantizeLinear. Both have
 * the shape of a reduction's y. */
CLBlastStatusCode clfold_quantize(const clfold_options *options, size_t axis_count, const int *axes,
                                  const clfold_tensor *codes, const clfold_tensor *scales,
                                  const clfold_tensor *zero_points, const clfold_tensor *x, cl_command_queue *queue,
                                  cl_event *event);

/** From floats to quantized codes, back, or from one quantization to another: by the tensors' own scales and zero
 * points. */
CLBlastStatusCode clfold_convert(const clfold_options *options, const clfold_tensor *y, const clfold_tensor *x,
                                 cl_command_queue *queue, cl_event *event);

/** @} */

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */
#endif
