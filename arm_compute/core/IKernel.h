#pragma once

#include "arm_compute/core/Window.h"

namespace clfold
{
/** What all kernels have: the window that they can run on. */
class CLFOLD_API IKernel
{
public:
    virtual ~IKernel() = default;

    virtual bool is_parallelisable() const { return true; }
    virtual BorderSize border_size() const { return {}; }
    const Window &window() const { return _window; }

protected:
    void configure(const Window &window) { _window = window; }

private:
    Window _window;
};
} // namespace clfold
