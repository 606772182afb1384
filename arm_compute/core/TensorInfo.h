#pragma once

// As in ACL, this brings in the helpers too. The class is its own interface.
#include "arm_compute/core/Helpers.h"
#include "arm_compute/core/ITensorInfo.h"
