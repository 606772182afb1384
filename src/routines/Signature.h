#pragma once

#include "arm_compute/core/Dimensions.h"
#include "src/core/SmallVector.h"

#include "arm_compute/clfold.h"

namespace clfold::routines
{
/** Some values, and what they point to, as bytes that are equal only if they are. */
class Signature
{
public:
    template <typename... Values>
    void add(const Values &...values)
    {
        (add_one(values), ...);
    }
    /** A list that is too long for any tensor counts as null. */
    template <typename Value>
    void add_list(const Value *values, size_t count)
    {
        const bool given = values != nullptr && count <= MAX_DIMS;
        add(count, given);
        for (size_t n = 0; given && n < count; ++n)
            add_one(values[n]);
    }

    std::string_view view() const { return {_bytes.begin(), _bytes.size()}; }

private:
    template <typename Value>
    void add_one(const Value &value)
    {
        static_assert(std::has_unique_object_representations_v<Value> || std::is_floating_point_v<Value>,
                      "padding would make equal values differ");
        _bytes.append(reinterpret_cast<const char *>(&value), reinterpret_cast<const char *>(&value + 1));
    }
    void add_one(const clfold_tensor *tensor)
    {
        add_one(tensor != nullptr);
        if (tensor == nullptr)
            return;
        add(tensor->buffer, tensor->offset, tensor->type, tensor->scale, tensor->zero_point);
        add_list(tensor->shape, tensor->rank);
        add_list(tensor->strides, tensor->rank);
    }

    detail::SmallVector<char, 2048> _bytes;
};
} // namespace clfold::routines
