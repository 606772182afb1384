#include "src/tool/Call.h"

#include "src/describe/Layers.h"
#include "src/describe/Pooling.h"
#include "src/describe/Quantization.h"
#include "src/describe/Reduction.h"

namespace clfold::tool
{
using namespace detail;

Job describe(const Call &call)
{
    Infos infos{};
    std::transform(call.tensors.begin(), call.tensors.end(), infos.begin(),
                   [](const auto &info) { return info ? &*info : nullptr; });
    return describe(call, infos);
}

Job describe(const Call &call, const Infos &infos)
{
    if (const auto *const reduction = std::get_if<ReduceInfo>(&call.info))
        return infos[SECOND] != nullptr ? describe_pair(infos[INPUT], infos[OUTPUT], infos[SECOND], *reduction)
                                        : describe_reduction(infos[INPUT], infos[OUTPUT], *reduction);
    if (const auto *const dot = std::get_if<DotInfo>(&call.info))
        return describe_dot(infos[INPUT], infos[PARTNER], infos[OUTPUT], dot->axes, dot->conjugate);
    if (const auto *const pool = std::get_if<PoolInfo>(&call.info))
        return describe_pool(infos, *pool);
    if (const auto *const quantize = std::get_if<QuantizeInfo>(&call.info))
        return describe_quantize(infos, *quantize);
    if (std::holds_alternative<ConvertInfo>(call.info))
        return describe_convert(infos);
    if (const auto *const softmax = std::get_if<SoftmaxInfo>(&call.info))
        return describe_softmax(infos, *softmax);
    if (const auto *const bias_add = std::get_if<BiasAddInfo>(&call.info))
        return describe_bias_add(infos, bias_add->axis, bias_add->activation);
    if (const auto *const top_k = std::get_if<TopKInfo>(&call.info))
        return describe_top_k(infos, *top_k);
    if (const auto *const cumsum = std::get_if<CumSumInfo>(&call.info))
        return describe_cumsum(infos, *cumsum);
    if (const auto *const sample = std::get_if<SampleInfo>(&call.info))
        return describe_sample(infos, *sample, sample->k);
    return describe_normalization(infos, std::get<NormalizeInfo>(call.info));
}
} // namespace clfold::tool
