#pragma once

#include "arm_compute/core/CL/OpenCL.h"
#include "arm_compute/core/ITensor.h"

namespace clfold
{
/** A tensor in an OpenCL buffer. */
class CLFOLD_API ICLTensor : public ITensor
{
public:
    ICLTensor() = default;
    ICLTensor(const ICLTensor & /*other*/) : ICLTensor() {}
    ICLTensor(ICLTensor &&other) noexcept { other.start_anew(); }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it takes nothing from the other
    ICLTensor &operator=(const ICLTensor & /*other*/) { return start_anew(); }
    ICLTensor &operator=(ICLTensor &&other) noexcept
    {
        other.start_anew();
        return start_anew();
    }
    ~ICLTensor() override = default;

    /** Expires when this tensor is destroyed, moved from or assigned to. */
    std::weak_ptr<const void> lifetime() const { return _lifetime; }

    /** The buffer that info()'s offset counts from; null until it is allocated. */
    virtual const cl::Buffer &cl_buffer() const = 0;
    /** Another number for each buffer that it is given, so that run() need not check one twice. With 0 it always does.
     */
    virtual uint64_t buffer_version() const { return 0; }

    /** Makes buffer() point at the memory. Without @p blocking, finish the queue before using it. */
    virtual void map(cl::CommandQueue &queue, bool blocking = true) = 0;
    virtual void unmap(cl::CommandQueue &queue) = 0;

private:
    ICLTensor &start_anew()
    {
        _lifetime = std::make_shared<char>();
        return *this;
    }

    std::shared_ptr<const void> _lifetime = std::make_shared<char>();
};
} // namespace clfold
