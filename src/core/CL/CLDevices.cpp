#include "arm_compute/core/CL/CLDevices.h"

#include "src/core/CL/CLError.h"

#include <algorithm>
#include <cctype>
#include <cstdio>

namespace clfold
{
namespace
{
std::string lower_case(std::string name)
{
    std::transform(name.begin(), name.end(), name.begin(), [](unsigned char c) { return std::tolower(c); });
    return name;
}

std::string name_of(const cl::Device &device)
{
    return detail::call_driver([&] { return device.getInfo<CL_DEVICE_NAME>(); }, "read the device's name");
}

bool is_gpu(const cl::Device &device)
{
    return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
}

DeviceKind kind_of(const cl::Device &device)
{
    if (!is_gpu(device))
        return DeviceKind::CPU;
    const bool own_memories = device.getInfo<CL_DEVICE_LOCAL_MEM_TYPE>() == CL_LOCAL &&
                              device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == CL_FALSE;
    return own_memories ? DeviceKind::DESKTOP_GPU : DeviceKind::MOBILE_GPU;
}

DeviceProfile query(const cl::Device &device)
{
    DeviceProfile profile;
    profile.name = name_of(device);
    profile.kind = kind_of(device);
    profile.cores = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    // OpenCL 1.2 cannot ask a device for its warp. These are the usual ones, and a wrong one costs only speed.
    profile.warp = profile.kind == DeviceKind::DESKTOP_GPU ? 32 : profile.kind == DeviceKind::MOBILE_GPU ? 16 : 1;
    profile.max_group_size = static_cast<uint32_t>(
        std::min(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(), device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>()[0]));
    profile.local_memory_bytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    profile.max_buffer_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
    profile.fp64 = has_extension(device, "cl_khr_fp64");
    // Their built-ins need OpenCL C 2.0.
    profile.sub_groups = has_extension(device, "cl_khr_subgroups") && device.getInfo<CL_DEVICE_VERSION>() >= "OpenCL 2";
    return profile;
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
        std::vector<cl::Platform> platforms;
        cl::Platform::get(&platforms);
        for (const cl::Platform &platform : platforms)
        {
            std::vector<cl::Device> devices;
            platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
            all.insert(all.end(), devices.begin(), devices.end());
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
    const auto all = detail::call_driver([&] { return device.getInfo<CL_DEVICE_EXTENSIONS>(); }, "query the device");
    return (" " + all + " ").find(" " + extension + " ") != std::string::npos;
}

DeviceProfile query_device_profile(const cl::Device &device)
{
    return detail::call_driver([&] { return query(device); }, "query the device");
}

GPUTarget get_target_from_name(const std::string &device_name)
{
    const size_t start = device_name.find("Mali-");
    const std::string model = start == std::string::npos ? "" : device_name.substr(start + 5);
    if (model.size() < 3 || std::isdigit(static_cast<unsigned char>(model[1])) == 0)
        return GPUTarget::UNKNOWN;
    if (model[0] == 'T')
        return GPUTarget::MIDGARD;
    constexpr std::array bifrost{31L, 51L, 52L, 71L, 72L, 76L};
    const long number = std::strtol(&model[1], nullptr, 10);
    return std::count(bifrost.begin(), bifrost.end(), number) > 0 ? GPUTarget::BIFROST : GPUTarget::VALHALL;
}

GPUTarget get_target_from_device(const cl::Device &device)
{
    return get_target_from_name(name_of(device));
}
} // namespace clfold
