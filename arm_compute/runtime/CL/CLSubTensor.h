#pragma once

#include "arm_compute/runtime/CL/CLScheduler.h"

namespace clfold
{
/** A box inside another tensor, which shares its buffer, its mapping and its strides. It takes the quantization that
 *  the parent was last given. */
class CLFOLD_API CLSubTensor : public ICLTensor
{
public:
    /** The box starts at @p coordinates, and must lie inside @p parent, which must outlive it. With
     *  @p extend_parent, a parent that is not yet allocated grows to hold it. */
    CLSubTensor(ICLTensor *parent, const TensorShape &shape, const Coordinates &coordinates,
                bool extend_parent = false);

    ICLTensor *parent() const;

    TensorInfo *info() const override;
    const cl::Buffer &cl_buffer() const override { return parent()->cl_buffer(); }
    uint64_t buffer_version() const override { return parent()->buffer_version(); }
    uint8_t *buffer() const override { return parent()->buffer(); }

    void map(cl::CommandQueue &queue, bool blocking = true) override { parent()->map(queue, blocking); }
    void unmap(cl::CommandQueue &queue) override { parent()->unmap(queue); }
    void map(bool blocking = true) { map(CLScheduler::get().queue(), blocking); }
    void unmap() { unmap(CLScheduler::get().queue()); }

private:
    void follow_parent() const;

    ICLTensor *_parent;
    std::weak_ptr<const void> _parent_lifetime;
    mutable QuantizationInfo _parent_quantization;
    mutable Strides _parent_strides;
    mutable DataLayout _parent_layout = DataLayout::NCHW;
    TensorShape _shape;
    Coordinates _coordinates;
    mutable TensorInfo _info;
};
} // namespace clfold
