#pragma once

#include "arm_compute/runtime/CL/CLScheduler.h"

namespace clfold
{
/** A box inside another tensor, which shares its buffer, its mapping and its strides. */
class CLFOLD_API CLSubTensor : public ICLTensor
{
public:
    /** The box starts at @p coordinates, and must lie inside @p parent, which must outlive it. */
    CLSubTensor(ICLTensor *parent, const TensorShape &shape, const Coordinates &coordinates);

    ICLTensor *parent() { return _parent; }

    TensorInfo *info() const override;
    const cl::Buffer &cl_buffer() const override { return _parent->cl_buffer(); }
    uint8_t *buffer() const override { return _parent->buffer(); }

    void map(cl::CommandQueue &queue, bool blocking = true) override { _parent->map(queue, blocking); }
    void unmap(cl::CommandQueue &queue) override { _parent->unmap(queue); }
    void map(bool blocking = true) { map(CLScheduler::get().queue(), blocking); }
    void unmap() { unmap(CLScheduler::get().queue()); }

private:
    ICLTensor *_parent;
    TensorShape _shape;
    Coordinates _coordinates;
    mutable TensorInfo _info;
};
} // namespace clfold
