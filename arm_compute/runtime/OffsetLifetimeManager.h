#pragma once

#include "arm_compute/runtime/BlobLifetimeManager.h"

namespace clfold
{
/** It shares by blobs too, as an app's kernels expect each tensor to start its buffer. */
using OffsetLifetimeManager = BlobLifetimeManager;
} // namespace clfold
