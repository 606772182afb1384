#pragma once

#include "src/tool/Layer.h"

#include <iosfwd>

/** The tool's commands. Each throws if it fails; one that takes layers does so after the last. */
namespace clfold::tool
{
void list_devices(bool as_json);

/** Paths of .npy files; empty for a tensor that is not given. */
struct RunFiles
{
    std::string input;
    /** One for each result. */
    std::vector<std::string> outputs;
    std::string scale;
    std::string bias;
    std::string mask;
    std::string residual;
    std::string lengths;
    std::string uniform;
    std::string with;
};

/** @p layer has no types or shapes yet: they are the files'. */
void run_on_files(Layer layer, const RunFiles &files);

/** Judges against CLFOLD_PROFILE, with no driver, or else against the device. With a @p programs_folder it writes
 *  the programs there too. */
void check(const std::vector<Layer> &layers, const std::string &programs_folder);

/** What an app calls. */
enum class Interface
{
    Classes,
    AclClasses,
    Routines
};

/** With a @p json_path it writes the figures there too. */
void bench(const std::vector<Layer> &layers, const std::string &json_path, Interface interface);

/** Builds every program that the layers can need into @p folder. @p tuning_path may be empty. */
void build(const std::vector<Layer> &layers, const std::string &folder, const std::string &tuning_path);

/** Adds to the tuning file, if there is one. */
void tune(const std::vector<Layer> &layers, const std::string &tuning_path, double seconds_per_layer);
} // namespace clfold::tool
