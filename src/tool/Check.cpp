#include "arm_compute/core/CL/CLDevices.h"
#include "src/plan/Planner.h"
#include "src/tool/Commands.h"
#include "src/tool/EachLayer.h"
#include "src/tool/Translate.h"

namespace clfold::tool
{
void check(const std::vector<Layer> &layers)
{
    const char *const named = std::getenv("CLFOLD_PROFILE");
    const DeviceProfile profile =
        named != nullptr && *named != '\0' ? DeviceProfile::load(named) : query_device_profile(default_opencl_device());
    std::printf("device: %s\n", profile.name.c_str());
    const auto plan_of = [&](const Layer &layer) {
        const ExecutionPlan plan = detail::make_plan(describe(translate(layer)), profile);
        return detail::text(plan.stages.size(), plan.stages.size() == 1 ? " launch, " : " launches, ",
                            plan.workspace_bytes, " bytes of workspace: ", plan);
    };
    report_each(layers, "refused", plan_of);
}
} // namespace clfold::tool
