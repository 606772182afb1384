#pragma once

namespace clfold::detail
{
/** One of OpenCL's objects, with no reference taken. To release a queue flushes it, in 2 us on NVIDIA's driver. */
template <typename Object>
class Borrowed : public Object
{
public:
    Borrowed() = default;
    Borrowed(const Borrowed &) = delete;
    Borrowed &operator=(const Borrowed &) = delete;
    ~Borrowed() { borrow(nullptr); }

    void borrow(typename Object::cl_type handle) { (*this)() = handle; }
};
} // namespace clfold::detail
