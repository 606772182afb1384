#pragma once

#include "arm_compute/core/Api.h"

// An app that has chosen the bindings' settings keeps them. Else they are these, which leave no macro behind.
#ifdef CL_HPP_TARGET_OPENCL_VERSION
#include <CL/opencl.hpp>
#else
#pragma push_macro("CL_HPP_ENABLE_EXCEPTIONS")
#pragma push_macro("CL_HPP_MINIMUM_OPENCL_VERSION")
#pragma push_macro("CL_TARGET_OPENCL_VERSION")
#undef CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#ifndef CL_HPP_MINIMUM_OPENCL_VERSION
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#endif
#include <CL/opencl.hpp>
#undef CL_HPP_TARGET_OPENCL_VERSION
#pragma pop_macro("CL_HPP_ENABLE_EXCEPTIONS")
#pragma pop_macro("CL_HPP_MINIMUM_OPENCL_VERSION")
#pragma pop_macro("CL_TARGET_OPENCL_VERSION")
#endif

namespace clfold
{
/** Whether any driver offers a device. */
CLFOLD_API bool opencl_is_available();
} // namespace clfold
