#pragma once

#include "src/tool/Layer.h"

/** The tool's commands. Each throws if it fails. */
namespace clfold::tool
{
void list_devices(bool as_json);

/** @p layer has no type or shape yet: they are the file's. */
void run_on_file(Layer layer, const std::string &input_path, const std::string &output_path);

/** Fails, after the last layer, if any was refused or wrong. With a @p json_path it writes the figures there too. */
void bench(const std::vector<Layer> &layers, const std::string &json_path);
} // namespace clfold::tool
