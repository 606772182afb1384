#pragma once

#include "src/describe/Job.h"

/** Each checks a pooling, and throws if it is refused. */
namespace clfold::detail
{
Job describe_pool(const Infos &tensors, const PoolInfo &info);

/** Its indices, if any, are the SECOND result. */
Job describe_acl_pool(const Infos &tensors, const PoolingLayerInfo &info);
} // namespace clfold::detail
