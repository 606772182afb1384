#include "arm_compute/core/CL/CLDevices.h"

#include "src/core/DeviceFacts.h"
#include "src/opencl/Driver.h"
#include "src/opencl/ProgramBuilder.h"

#include <algorithm>
#include <cctype>
#include <cstdio>

namespace clfold
{
using detail::ask;

namespace
{
std::string lower_case(std::string name)
{
    std::transform(name.begin(), name.end(), name.begin(), [](unsigned char c) { return std::tolower(c); });
    return name;
}

std::string name_of(const cl::Device &device)
{
    return detail::call_driver([&] { return ask<std::string>(device, CL_DEVICE_NAME); }, "read the device's name");
}

bool is_gpu(const cl::Device &device)
{
    return (ask<cl_device_type>(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0;
}

/** OpenCL 1.2 gives the warp only for a kernel. NVIDIA's driver, whose builds are slow, has a query for it. */
uint32_t group_size_multiple(const cl::Device &device)
{
    if (has_extension(device, "cl_nv_device_attribute_query"))
        return ask<cl_uint>(device, CL_DEVICE_WARP_SIZE_NV);
    const cl::Program program = detail::build_program(
        detail::make_context(device), device, "kernel void probe(global uint *to) { to[get_global_id(0)] = 0; }", "");
    const cl::Kernel probe(CL_VALUE(clCreateKernel, program(), "probe"));
    return static_cast<uint32_t>(
        CL_INFO(size_t, clGetKernelWorkGroupInfo, probe(), device(), CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE));
}

/** OpenCL C 2.0 always has them, and 3.0 says if it does. NVIDIA's driver has neither, but PTX does from Volta on. */
bool has_device_fences(const cl::Device &device)
{
    if (const cl_uint generation = detail::nvidia_generation(device))
        return generation >= 7;
    if (ask<std::string>(device, CL_DEVICE_VERSION) < "OpenCL 3")
        return ask<std::string>(device, CL_DEVICE_OPENCL_C_VERSION) >= "OpenCL C 2";
    // CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES and its ORDER_ACQ_REL and SCOPE_DEVICE, which 1.2's headers lack.
    constexpr cl_device_info atomic_abilities = 0x1063;
    constexpr cl_bitfield needed = 1U << 1U | 1U << 5U;
    return (ask<cl_bitfield>(device, atomic_abilities) & needed) == needed;
}

detail::DeviceFacts facts_of(const cl::Device &device)
{
    detail::DeviceFacts facts;
    facts.platform =
        CL_INFO(std::string, clGetPlatformInfo, ask<cl_platform_id>(device, CL_DEVICE_PLATFORM), CL_PLATFORM_NAME);
    facts.name = name_of(device);
    facts.version = ask<std::string>(device, CL_DEVICE_VERSION);
    facts.extensions = ask<std::string>(device, CL_DEVICE_EXTENSIONS);
    facts.driver_version = ask<std::string>(device, CL_DRIVER_VERSION);
    facts.is_gpu = is_gpu(device);
    facts.embedded_profile = ask<std::string>(device, CL_DEVICE_PROFILE) == "EMBEDDED_PROFILE";
    facts.unified_memory = ask<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY) != CL_FALSE;
    facts.dedicated_local_memory = ask<cl_uint>(device, CL_DEVICE_LOCAL_MEM_TYPE) == CL_LOCAL;
    const cl_device_fp_config floats = ask<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG);
    facts.rounds_to_nearest = (floats & CL_FP_ROUND_TO_NEAREST) != 0;
    facts.has_infinities = (floats & CL_FP_INF_NAN) != 0;
    facts.device_fences = has_device_fences(device);
    facts.compute_units = ask<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS);
    facts.group_size_multiple = facts.is_gpu ? group_size_multiple(device) : 1;
    facts.max_group_size =
        static_cast<uint32_t>(std::min(ask<size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE),
                                       ask<std::vector<size_t>>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES)[0]));
    facts.local_memory_bytes = ask<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE);
    facts.max_buffer_bytes = ask<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    facts.max_argument_bytes = ask<size_t>(device, CL_DEVICE_MAX_PARAMETER_SIZE);
    return facts;
}
} // namespace

bool opencl_is_available()
{
    return !opencl_devices().empty();
}

std::vector<cl::Device> opencl_devices()
{
    std::vector<cl::Device> all;
    cl_uint count = 0;
    if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0)
        return all;
    const auto list = [&] {
        std::vector<cl_platform_id> platforms(count);
        CL_CALL(clGetPlatformIDs, count, platforms.data(), nullptr);
        for (cl_platform_id platform : platforms)
        {
            if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS || count == 0)
                continue;
            std::vector<cl_device_id> devices(count);
            CL_CALL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr);
            for (cl_device_id device : devices)
                all.emplace_back(device);
        }
    };
    detail::call_driver(list, "list the OpenCL devices");
    return all;
}

cl::Device default_opencl_device()
{
    const std::vector<cl::Device> devices = opencl_devices();
    detail::require(!devices.empty(), "no OpenCL device was found: install a driver (pocl-opencl-icd runs on any CPU), "
                                      "or set OCL_ICD_VENDORS to the folder of its .icd file");
    const char *const variable = std::getenv("CLFOLD_DEVICE");
    const std::string wanted = variable == nullptr ? "" : variable;
    if (wanted.empty())
    {
        const auto gpu = std::find_if(devices.begin(), devices.end(), is_gpu);
        return gpu == devices.end() ? devices.front() : *gpu;
    }

    const bool by_number = wanted.find_first_not_of("0123456789") == std::string::npos;
    std::vector<std::string> choices;
    for (const cl::Device &device : devices)
    {
        const std::string number = std::to_string(choices.size());
        if (by_number ? wanted == number : lower_case(name_of(device)).find(lower_case(wanted)) != std::string::npos)
            return device;
        choices.push_back(number + " (" + name_of(device) + ")");
    }
    detail::refuse("no OpenCL device matches '", wanted, "'; the devices are ", detail::listed(choices));
}

bool has_extension(const cl::Device &device, const std::string &extension)
{
    const auto all =
        detail::call_driver([&] { return ask<std::string>(device, CL_DEVICE_EXTENSIONS); }, "query the device");
    return detail::is_among(extension, all);
}

DeviceProfile query_device_profile(const cl::Device &device)
{
    return detail::profile_of(detail::call_driver([&] { return facts_of(device); }, "query the device"));
}

GPUTarget get_target_from_device(const cl::Device &device)
{
    return get_target_from_name(name_of(device));
}
} // namespace clfold
