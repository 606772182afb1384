// The values are those of clinfo listings that users have published, with the address where it is known. The older
// Malis take from the RK3588 what their listings were not read for.

#include "arm_compute/core/GPUTarget.h"
#include "src/core/DeviceFacts.h"
#include "src/describe/Reduction.h"
#include "src/plan/Planner.h"
#include "tests/unit/Refusals.h"

using namespace clfold;
using namespace clfold::detail;

namespace
{
DeviceFacts rk3588()
{
    DeviceFacts facts{"ARM Platform", "Mali-LODX r0p0", "OpenCL 2.1 v1.g6p0-01eac0", "cl_khr_fp16 cl_khr_subgroups"};
    facts.unified_memory = true;
    facts.compute_units = 4;
    facts.group_size_multiple = 16;
    facts.max_group_size = 1024;
    facts.local_memory_bytes = 32768;
    facts.max_buffer_bytes = 33327280128;
    facts.max_argument_bytes = 1024;
    return facts;
}

DeviceFacts older_mali(const char *name, const char *version, const char *extensions, uint32_t multiple)
{
    DeviceFacts facts = rk3588();
    facts.name = name;
    facts.version = version;
    facts.extensions = extensions;
    facts.group_size_multiple = multiple;
    return facts;
}

/** An Adreno 690, on a Radxa Dragon Q8B. */
DeviceFacts adreno_on_rusticl()
{
    DeviceFacts facts{"rusticl", "FD690", "OpenCL 3.0", "cles_khr_int64"};
    facts.embedded_profile = facts.unified_memory = true;
    facts.compute_units = 8;
    facts.group_size_multiple = 128;
    facts.max_group_size = 2048;
    facts.local_memory_bytes = 32768;
    facts.max_buffer_bytes = 2147483647;
    facts.max_argument_bytes = 4096;
    return facts;
}

/** github.com/xmrig/xmrig/issues/3335 */
DeviceFacts radeon_on_rusticl()
{
    DeviceFacts facts{"rusticl", "AMD Radeon RX 6700 XT (navi22, LLVM 15.0.7)", "OpenCL 3.0 ", "cles_khr_int64"};
    facts.embedded_profile = true;
    facts.compute_units = 40;
    facts.group_size_multiple = 64;
    facts.max_group_size = 1024;
    facts.local_memory_bytes = 65536;
    facts.max_buffer_bytes = 2147483648;
    facts.max_argument_bytes = 67108864;
    return facts;
}

DeviceFacts geforce()
{
    DeviceFacts facts{"NVIDIA CUDA", "GeForce 940M", "OpenCL 1.2 CUDA", "cl_khr_fp64"};
    facts.dedicated_local_memory = true;
    facts.compute_units = 3;
    facts.group_size_multiple = 32;
    facts.max_group_size = 1024;
    facts.local_memory_bytes = 49152;
    facts.max_buffer_bytes = 268402688;
    facts.max_argument_bytes = 4352;
    return facts;
}

std::string summary(const DeviceFacts &facts)
{
    const DeviceProfile profile = profile_of(facts);
    return text(profile.kind == DeviceKind::MOBILE_GPU ? "mobile" : "desktop", ", warp ", profile.warp,
                profile.fp64 ? ", fp64" : "", profile.sub_groups ? ", sub-groups" : "");
}
} // namespace

TEST_CASE("a Mali's warp is what its driver says")
{
    CHECK(summary(rk3588()) == "mobile, warp 16, sub-groups");
    // github.com/96boards-hikey/linux/pull/59
    CHECK(summary(older_mali("Mali-G71", "OpenCL 2.0 v1.r9p0-01rel0", "", 4)) == "mobile, warp 4");
    // github.com/siposcsaba89/stereo-sgm-opencl/issues/3, and plaidml/plaidml/issues/39
    CHECK(summary(older_mali("Mali-T860", "OpenCL 1.2 v1.r13p0-00rel0", "cl_khr_fp64", 4)) == "mobile, warp 1, fp64");
}

TEST_CASE("a mobile GPU is told from a desktop one, under Rusticl too")
{
    CHECK(summary(adreno_on_rusticl()) == "mobile, warp 128");
    CHECK(summary(radeon_on_rusticl()) == "desktop, warp 64");
    CHECK(summary(geforce()) == "desktop, warp 32, fp64");
}

TEST_CASE("a Mali's architecture is known by its name")
{
    CHECK(get_target_from_name("Mali-LODX r0p0") == GPUTarget::VALHALL);
    CHECK(get_target_from_name("Mali-G610 MC6 r0p0") == GPUTarget::VALHALL);
    CHECK(get_target_from_name("Mali-G52 r1 (Panfrost)") == GPUTarget::BIFROST);
    CHECK(get_target_from_name("Mali-T860") == GPUTarget::MIDGARD);
    CHECK(get_target_from_name("FD690") == GPUTarget::UNKNOWN);
}

LARGE_CASE("work is refused that an old llvmpipe would cut short")
{
    // As Debian 12's and Debian 13's say of themselves.
    DeviceFacts facts = adreno_on_rusticl();
    facts.name = "llvmpipe (LLVM 15.0.6, 256 bits)";
    facts.is_gpu = false;
    facts.max_buffer_bytes = uint64_t{1} << 31U;
    const auto sum_of = [&](size_t length) {
        const TensorInfo input(TensorShape(64, length / 64), 1, DataType::U8);
        const TensorInfo output;
        return validate_job(profile_of(facts), [&] {
            return describe_reduction(&input, &output, {ReductionOperation::SUM, {1}});
        });
    };
    facts.driver_version = "22.3.6";
    CHECK(sum_of(size_t{1} << 24U));
    CHECK_REFUSED(sum_of(size_t{1} << 30U), "llvmpipe (LLVM 15.0.6, 256 bits) ends them after 65535");
    facts.driver_version = "25.0.7-2+deb13u1";
    CHECK(sum_of(size_t{1} << 30U));
    CHECK(profile_of(facts).kind == DeviceKind::CPU);
}

TEST_CASE("an embedded profile is refused for each thing that it lacks")
{
    // github.com/doe300/VC4CL/issues/45 gives the name and the profile. The rest is the least that OpenCL 1.2 allows.
    DeviceFacts facts{"OpenCL for the Raspberry Pi VideoCore IV GPU", "VideoCore IV GPU", "OpenCL 1.2 VC4CL 0.4", ""};
    facts.embedded_profile = true;
    facts.rounds_to_nearest = facts.has_infinities = false;
    facts.max_argument_bytes = 256;
    CHECK_REFUSED(status_of([&] { profile_of(facts); }),
                  "clfold cannot run on VideoCore IV GPU (OpenCL 1.2 VC4CL 0.4), which lacks 64-bit integers "
                  "(cles_khr_int64), floats that round to nearest, infinities and NaNs, 1024 bytes of kernel arguments "
                  "(it has 256)");
    facts = adreno_on_rusticl();
    facts.extensions.clear();
    CHECK_REFUSED(status_of([&] { profile_of(facts); }), "which lacks 64-bit integers");
}
