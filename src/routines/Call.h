#pragma once

#include "src/describe/Dialect.h"
#include "src/describe/Layers.h"
#include "src/opencl/Driver.h"
#include "src/routines/Engine.h"

#include "arm_compute/clfold.h"

namespace clfold::routines
{
template <typename... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(CLBlastStatusCode status, const Parts &...reason)
{
    throw detail::DriverError(status, detail::text(reason...));
}

/** Refuses, with one of CLBlast's statuses, unless the condition holds. */
template <typename... Parts>
[[gnu::always_inline]] inline void demand(bool condition, CLBlastStatusCode status, const Parts &...reason)
{
    if (!condition)
        fail(status, reason...);
}

/** What a buffer is called, and the statuses for one that is invalid or too small. */
struct Role
{
    const char *name;
    CLBlastStatusCode invalid;
    CLBlastStatusCode too_small;
};

inline constexpr Role x_role{"x", CLBlastInvalidVectorX, CLBlastInsufficientMemoryX};
inline constexpr Role y_role{"y", CLBlastInvalidVectorY, CLBlastInsufficientMemoryY};

/** y, by another name. */
constexpr Role result_role(const char *name)
{
    return {name, y_role.invalid, y_role.too_small};
}

/** A further tensor, which is CLBlast's matrix B. */
constexpr Role other_role(const char *name)
{
    return {name, CLBlastInvalidMatrixB, CLBlastInsufficientMemoryB};
}

clfold_type type_of(CLBlastPrecision precision);
DataType data_type_of(clfold_type type);
clfold_type c_type_of(const TensorInfo &tensor);
size_t element_size_of(clfold_type type);

/** Checks a tensor's description, but not its buffer. */
TensorInfo layout_of(const clfold_tensor *tensor, const Role &role);
/** Refuses a buffer that is invalid or ends before @p end bytes. */
void check_size(cl_mem memory, size_t end, const Role &role);

/** Refuses the options that only a softmax takes. @p options may be null. */
clfold_options without_attention(const clfold_options *options);

enum class Routine
{
    Reduce,
    BiasAdd,
    Softmax,
    Normalize,
    TopK,
    CumSum,
    Sample,
    Pair,
    Pool,
    Quantize,
    Convert
};

/** One call of a routine. While it lives, errors are in the routines' words. */
class Call
{
public:
    explicit Call(cl_command_queue *queue);

    cl::CommandQueue &queue() { return _queue; }
    const CLCompileContext &context() const { return _engine->context(); }

    /** If a call with these options, axes and other arguments has succeeded, runs its job again and returns true.
     *  Else run() will remember this one. */
    template <typename... Arguments>
    bool repeats(Routine routine, cl_event *event, const clfold_options *options, const int *axes, size_t axis_count,
                 const Arguments &...arguments)
    {
        const clfold_options given = options == nullptr ? clfold_options{} : *options;
        if (given.largest != nullptr) // each new length would be allocated for
            return false;
        _signature.add(routine, given.correction, given.causal, given.lengths, arguments...);
        _signature.add_list(axes, axis_count);
        return run_again(event);
    }

    void bind(size_t operand, const clfold_tensor *tensor, const Role &role);
    /** Says, for each row-major axis of the bound input, how long it may get. @p largest may be null. */
    void set_largest(const size_t *largest);
    /** Both, for a routine that takes no correction. */
    void bind_input(const clfold_tensor *x, const clfold_options &options);
    /** Null for an operand that is not bound. */
    const TensorInfo *operator[](size_t operand) const { return _infos[operand] ? &*_infos[operand] : nullptr; }
    detail::Infos infos() const;

    /** Runs a job on the bound buffers. */
    void run(const detail::Job &job, cl_event *event, cl_mem workspace = nullptr,
             uint64_t workspace_limit = UINT64_MAX);

private:
    bool run_again(cl_event *event);
    bool is_in_order() const { return (_properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0; }
    void finish(LaunchEvents events, cl_event *event) const;

    Signature _signature;
    detail::Dialect _dialect;
    detail::Speaking _speaking;
    detail::Borrowed<cl::CommandQueue> _queue;
    std::shared_ptr<Engine> _engine;
    std::array<std::optional<TensorInfo>, detail::OPERANDS> _infos;
    Buffers _buffers{};
    cl_command_queue_properties _properties = 0;
};

/** Gives the caller an event, if it asked for one. */
inline void hand_over(cl::Event done, cl_event *event)
{
    if (event != nullptr)
        *event = std::exchange(done(), nullptr);
}

/** Turns the exception that is being handled into a status and this thread's last error. */
CLBlastStatusCode report_failure() noexcept;

/** What every routine is: no exception escapes. */
template <typename Body>
CLBlastStatusCode guarded(Body body) noexcept
{
    try
    {
        body();
        return CLBlastSuccess;
    }
    catch (...)
    {
        return report_failure();
    }
}
} // namespace clfold::routines
