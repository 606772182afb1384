#include "arm_compute/runtime/CL/CLTuner.h"
#include "src/opencl/ProgramFiles.h"
#include "src/tool/Commands.h"
#include "src/tool/EachLayer.h"
#include "src/tool/Instance.h"

namespace clfold::tool
{
void build(const std::vector<Layer> &layers, const std::string &folder, const std::string &tuning_path)
{
    // Before the device is queried, which builds a program too.
    default_opencl_device();
    detail::ProgramFiles::fill_folder(folder);
    CLTuner tuner(false);
    if (!tuning_path.empty())
        tuner.load_from_file(tuning_path);
    CLScheduler::get().default_init();
    std::printf("device: %s\n", device_description().c_str());

    const CLCompileContext &context = CLKernelLibrary::get().get_compile_context();
    const auto build_layer = [&](const Layer &layer) {
        const size_t before = context.num_built_programs();
        // The C routines use the default plans, tuned or not.
        for (CLTuner *const with : {static_cast<CLTuner *>(nullptr), &tuner})
        {
            CLScheduler::get().set_tuner(with);
            const Instance configured(layer);
        }
        return detail::text("programs that no earlier layer has: ", context.num_built_programs() - before);
    };
    report_each(layers, "failed", build_layer);
}
} // namespace clfold::tool
