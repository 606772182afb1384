#pragma once

#include "src/tool/Instance.h"

#include "arm_compute/clfold.h"

namespace clfold::tool
{
/** A layer as a C program would call it, on an instance's buffers at their present lengths. */
class RoutineCall
{
public:
    explicit RoutineCall(Instance &instance);
    RoutineCall(const RoutineCall &) = delete;
    RoutineCall &operator=(const RoutineCall &) = delete;

    void run() const;

private:
    const clfold_tensor *given(size_t operand) const;
    void choose_routine(const Call &call, const clfold_tensor *x, const clfold_tensor *y);

    std::array<clfold_tensor, detail::OPERANDS> _tensors{};
    std::array<std::array<size_t, MAX_DIMS>, detail::OPERANDS> _strides{};
    std::array<size_t, MAX_DIMS> _largest{};
    clfold_options _options{};
    std::function<CLBlastStatusCode(cl_command_queue *)> _call;
};
} // namespace clfold::tool
