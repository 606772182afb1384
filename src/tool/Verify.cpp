#include "src/tool/Verify.h"

#include "src/tool/Pattern.h"
#include "tests/reference/Reduction.h"

#include <random>
#include <set>

namespace clfold::tool
{
namespace
{
/** Reads each element from the device as it is asked for. */
reference::Tensor on_device(const CLTensor &tensor)
{
    const auto stored = [&tensor](size_t offset) {
        const DataType type = tensor.info()->data_type();
        uint64_t element = 0;
        CLScheduler::get().queue().enqueueReadBuffer(tensor.cl_buffer(), CL_TRUE, offset, data_size_from_type(type),
                                                     &element);
        return reference::read_element(&element, type);
    };
    return {*tensor.info(), stored};
}

/** The first and the last of @p count slices, and as many between as the host can check in a moment. */
std::set<uint64_t> sample(uint64_t count, uint64_t slice_elements)
{
    constexpr uint64_t element_budget = 4000000;
    const uint64_t wanted = std::min({count, element_budget / slice_elements, uint64_t{256}});
    std::set<uint64_t> chosen{0, count - 1};
    std::mt19937_64 random(count);
    while (chosen.size() < wanted)
        chosen.insert(random() % count);
    return chosen;
}
} // namespace

reference::Verdict fill_and_verify(Instance &instance)
{
    const TensorInfo &input = *instance.input.info();
    const TensorInfo &output = *instance.output.info();
    const bool product = instance.call.info.op == ReductionOperation::PROD;
    const Pattern pattern(input.data_type(), product ? Pattern::Range::NearOne : Pattern::Range::Signed, 1);
    pattern.fill(instance.input);
    const cl_uchar poison = 0xa5;
    CLScheduler::get().queue().enqueueFillBuffer(instance.output.cl_buffer(), poison, 0, output.total_size());
    instance.function->run();

    reference::Verdict verdict;
    const uint64_t outputs = output.tensor_shape().total_size();
    for (const uint64_t n : sample(outputs, input.tensor_shape().total_size() / outputs))
        reference::check_reduction(instance.call.info, pattern.on_host(input), on_device(instance.output), n, verdict);
    return verdict;
}
} // namespace clfold::tool
