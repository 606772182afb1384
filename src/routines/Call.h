#pragma once

#include "src/describe/Dialect.h"
#include "src/describe/Layers.h"
#include "src/opencl/CLError.h"
#include "src/routines/Engine.h"

#include "arm_compute/clfold.h"

namespace clfold::routines
{
/** Refuses, with one of CLBlast's statuses, unless the condition holds. */
template <typename... Parts>
void demand(bool condition, CLBlastStatusCode status, const Parts &...reason)
{
    if (!condition)
        throw detail::DriverError(status, detail::text(reason...));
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

/** A further input, which is CLBlast's matrix B. */
constexpr Role other_role(const char *name)
{
    return {name, CLBlastInvalidMatrixB, CLBlastInsufficientMemoryB};
}

clfold_type type_of(CLBlastPrecision precision);
DataType data_type_of(clfold_type type);
size_t element_size_of(clfold_type type);

/** Checks a tensor's description, but not its buffer. */
TensorInfo layout_of(const clfold_tensor *tensor, const Role &role);
/** Refuses a buffer that is invalid or ends before @p end bytes. */
cl::Buffer checked_buffer(cl_mem memory, size_t end, const Role &role);

/** One call of a routine. While it lives, errors are in the routines' words. */
class Call
{
public:
    explicit Call(cl_command_queue *queue);

    cl::CommandQueue &queue() { return _queue; }
    const CLCompileContext &context() const { return _engine->context(); }

    void bind(size_t operand, const clfold_tensor *tensor, const Role &role);
    /** Null for an operand that is not bound. */
    const TensorInfo *operator[](size_t operand) const { return _infos[operand] ? &*_infos[operand] : nullptr; }
    detail::Infos infos() const;

    /** Runs a job on the bound buffers. */
    void run(const detail::Job &job, cl_event *event, const cl::Buffer &workspace = {},
             uint64_t workspace_limit = UINT64_MAX);

private:
    detail::Dialect _dialect;
    detail::Speaking _speaking;
    cl::CommandQueue _queue;
    std::shared_ptr<Engine> _engine;
    std::array<std::optional<TensorInfo>, detail::OPERANDS> _infos;
    Buffers _buffers;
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
