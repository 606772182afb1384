#pragma once

#include "arm_compute/core/TensorInfo.h"
