#include "arm_compute/core/CL/CLDevices.h"
#include "src/core/Files.h"
#include "src/opencl/EmbeddedSources.h"
#include "src/plan/Program.h"
#include "src/plan/Repertoire.h"
#include "src/tool/Commands.h"
#include "src/tool/EachLayer.h"
#include "src/tool/Translate.h"

namespace clfold::tool
{
using namespace detail;

namespace
{
/** Writes each launch's whole program to a folder, as LAYER.N.cl. */
class ProgramWriter
{
public:
    explicit ProgramWriter(std::filesystem::path folder) : _folder(std::move(folder))
    {
        std::error_code error;
        std::filesystem::create_directories(_folder, error);
        require(!error, "cannot make the folder ", _folder.string(), ": ", error.message());
    }

    void write(const std::string &layer, const Job &job, const std::vector<Launch> &launches)
    {
        std::string stem = layer;
        std::replace(stem.begin(), stem.end(), '/', '_'); // a model's layers often have paths for names
        require(_stems.insert(stem).second, "its programs would replace those of an earlier layer, ", stem, ".N.cl");
        for (size_t n = 0; n < launches.size(); ++n)
        {
            const Launch &launch = launches[n];
            const Program program = program_of(job, launch);
            std::string head = "//";
            for (const std::string &option : program.options)
                head += " " + option;
            head += text("\n// kernel ", program.kernel, ", ", launch.groups * launch.parts, " groups of ",
                         launch.group_size, "\n");
            write_file(_folder / text(stem, ".", n, ".cl"), {head, with_embedded_files(program.source)});
        }
    }

private:
    std::filesystem::path _folder;
    std::set<std::string> _stems;
};
} // namespace

void check(const std::vector<Layer> &layers, const std::string &programs_folder)
{
    const char *const named = std::getenv("CLFOLD_PROFILE");
    const DeviceProfile profile =
        named != nullptr && *named != '\0' ? DeviceProfile::load(named) : query_device_profile(default_opencl_device());
    std::optional<ProgramWriter> writer;
    if (!programs_folder.empty())
        writer.emplace(programs_folder);
    std::printf("device: %s\n", profile.name.c_str());
    const auto plan_of = [&](const Layer &layer) {
        const Call call = translate(layer);
        const Speaking speaking(call.dialect);
        const Job job = describe(call);
        const Plan plan = make_plan(job, profile);
        const Repertoire repertoire(job, profile);
        if (writer)
            writer->write(layer.name, job, repertoire.launches());
        return text(plan.launches.size(), plan.launches.size() == 1 ? " launch, " : " launches, ",
                    repertoire.workspace_bytes(), " bytes of workspace: ", outline_of(plan),
                    lengths_change(job) ? text("; programs for all lengths: ", repertoire.launches().size()) : "");
    };
    report_each(layers, "refused", plan_of);
}
} // namespace clfold::tool
