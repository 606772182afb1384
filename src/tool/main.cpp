#include "src/core/Require.h"
#include "src/tool/Commands.h"
#include "src/tool/Interrupts.h"
#include "src/tool/LayersFile.h"
#include "src/tool/RandomLayers.h"

#include <CLI/CLI.hpp>

#include <filesystem>
#include <iostream>

namespace
{
using namespace clfold;
using namespace clfold::tool;

constexpr int exit_failed = 1;
constexpr int exit_wrong_usage = 2;

/** An option whose value goes through @p parse; what that refuses is wrong usage. */
template <typename Value, typename Target, typename Parse>
CLI::Option *add_parsed(CLI::App &command, const std::string &name, Target &target, Parse parse,
                        const std::string &help)
{
    const auto store = [&target, parse, name](const Value &value) {
        if (const Status status = detail::status_of([&] { target = parse(value); }); !status)
            throw CLI::ValidationError(name, status.error_description());
    };
    return command.add_option_function<Value>(name, store, help);
}

CLI::Option *comma_separated(CLI::Option *option, const std::string &form)
{
    return option->delimiter(',')->allow_extra_args(false)->option_text(form);
}

/** These set the variables that the library reads. */
void add_device_options(CLI::App &app)
{
    const auto set = [](const char *variable) {
        return [variable](const std::string &value) { setenv(variable, value.c_str(), 1); };
    };
    app.add_option_function<std::string>("--device", set("CLFOLD_DEVICE"), "A device's number, or a part of its name")
        ->option_text("N|NAME");
    app.add_option_function<std::string>("--profile", set("CLFOLD_PROFILE"), "Make the plans of another device")
        ->option_text("NAME|FILE");
}

/** Refuses an output that is one of @p inputs or the device's profile, under any name. */
void spare_inputs(const std::string &output, std::vector<std::string> inputs)
{
    if (const char *const profile = std::getenv("CLFOLD_PROFILE"))
        inputs.emplace_back(profile);
    std::error_code missing;
    for (const std::string &input : inputs)
        detail::require(!std::filesystem::is_regular_file(input, missing) ||
                            !std::filesystem::equivalent(input, output, missing),
                        "the output ", output, " would replace the input ", input);
}

struct Arguments
{
    Layer layer;
    RunFiles files;
    std::string layers_path;
    Draw draw;
    std::vector<std::string> only;
    std::string written_path;
    double seconds = 10;
    std::string tuning_path;
    bool as_json = false;
    Interface interface = Interface::Classes;

    std::vector<Layer> layers() const
    {
        return pick_layers(draw.count > 0 ? random_layers(draw) : read_layers(layers_path), only);
    }
};

CLI::App &add_command(CLI::App &app, const std::string &name, const std::string &help)
{
    CLI::App &command = *app.add_subcommand(name, help);
    add_device_options(command);
    return command;
}

void add_devices(CLI::App &app, Arguments &arguments)
{
    CLI::App &command = add_command(app, "devices", "List the OpenCL devices");
    command.add_flag("--json", arguments.as_json, "Print the default device's profile");
    command.callback([&] { list_devices(arguments.as_json); });
}

void add_run(CLI::App &app, Arguments &arguments)
{
    CLI::App &command = add_command(app, "run", "Run one operation on a .npy file");
    Layer &layer = arguments.layer;
    using Numbers = std::vector<double>;
    add_parsed<std::string>(command, "op", layer.op, parse_operation, detail::listed(operation_names()))->required();
    command.add_option("input", arguments.files.input, "The .npy file to read")->required();
    command.add_option("-o,--output", arguments.files.outputs, "The .npy file to write; once for each result")
        ->required()
        ->allow_extra_args(false);
    const auto set_axes = [&layer](const std::vector<std::string> &words) {
        layer.no_axes = words.size() == 1 && lower_case(words[0]) == "none";
        for (const std::string &word : words)
            if (!layer.no_axes && (word.empty() || !CLI::detail::lexical_cast(word, layer.axes.emplace_back())))
                throw CLI::ValidationError("--axes", "'" + word + "' is not an axis; give whole numbers, or none");
    };
    comma_separated(command.add_option_function<std::vector<std::string>>(
                        "--axes", set_axes, "In NumPy's order; negative ones count from the end"),
                    "A,B,...|none");
    command.add_flag("--keep-dims", layer.keep_dims, "Keep reduced axes, with length 1");
    add_parsed<std::string>(command, "--out-type", layer.out_type, parse_type, "The output's type, such as f32");
    comma_separated(add_parsed<Numbers>(command, "--quant", layer.quant, parse_quantization,
                                        "Read 8-bit or s16 input as quantized"),
                    "SCALE,OFFSET");
    comma_separated(
        add_parsed<Numbers>(command, "--out-quant", layer.out_quant, parse_quantization, "The output's quantization"),
        "SCALE,OFFSET");
    add_parsed<std::string>(command, "--nan", layer.nan, parse_nan_policy, "propagate (the default) or ignore");
    command.add_flag("--last-index", layer.last_index, "Give the last index of a tie");
    command.add_option("--correction", layer.correction, "A variance divides by the count less this");
    command.add_option("--beta", layer.beta, "What a softmax's input is multiplied by");
    command.add_option("--epsilon", layer.epsilon, "Of a normalisation");
    command.add_option("--groups", layer.groups, "Of a group norm");
    add_parsed<std::string>(command, "--activation", layer.activation, parse_activation,
                            "relu, gelu, gelu_tanh or silu, after a bias add");
    command.add_option("--scale", arguments.files.scale, "What a normalised value is multiplied by")
        ->option_text("FILE");
    command.add_option("--bias", arguments.files.bias, "What is then added")->option_text("FILE");
    command.add_option("--mask", arguments.files.mask, "Added before a softmax; it broadcasts")->option_text("FILE");
    command.add_flag("--causal", layer.causal, "A softmax's query i of q sees its keys up to i + k - q");
    command.add_option("--lengths", arguments.files.lengths, "The elements of each row of a softmax")
        ->option_text("FILE");
    command.add_option("--k", layer.k, "The best elements that top_k gives, or that sample keeps")
        ->check(CLI::Range(int64_t{0}, int64_t{PTRDIFF_MAX}))
        ->option_text("K");
    command.add_flag("--smallest", layer.smallest, "The best are the smallest");
    command.add_flag("--exclusive", layer.exclusive, "Each of cumsum's sums leaves its own element out");
    command.add_flag("--reverse", layer.reverse, "They start from the end");
    command.add_option("--uniform", arguments.files.uniform, "A number in [0, 1) for each row of a sample")
        ->option_text("FILE");
    command.add_option("--temperature", layer.temperature, "What a sample's logits are divided by");
    command.add_option("--top-p", layer.top_p, "The probability that a sample keeps");
    const auto add_lengths = [&](const std::string &name, Shape &target, const std::string &help) {
        comma_separated(command.add_option(name, target, help)->check(CLI::Range(int64_t{0}, int64_t{PTRDIFF_MAX})),
                        "A,B,...");
    };
    add_lengths("--shape", layer.shape, "Take a view of the file's elements, of this shape");
    add_lengths("--strides", layer.strides, "And with these strides, in elements");
    command.add_option("--with", arguments.files.with, "A dot product's second input; it broadcasts")
        ->option_text("FILE");
    command.add_flag("--conjugate", layer.conjugate, "Conjugate its first");
    add_lengths("--window", layer.window, "A pool's elements along each axis");
    add_lengths("--stride", layer.stride, "From one window to the next; by default 1");
    add_lengths("--dilation", layer.dilation, "From one of a window's elements to the next; by default 1");
    add_lengths("--pad", layer.pad, "The padding at all the beginnings, then at all the ends");
    command.add_flag("--ceil", layer.ceil, "Let a last window overhang");
    command.add_flag("--count-padding", layer.count_padding, "An average counts the padding, as zeros");
    command.add_flag("--asymmetric", layer.asymmetric, "Quantize to u8, with zero points");
    command.add_option("--residual", arguments.files.residual, "Added before a normalisation")->option_text("FILE");
    command.callback([&] {
        const RunFiles &files = arguments.files;
        for (const std::string &output : files.outputs)
            spare_inputs(output, {files.scale, files.bias, files.mask, files.lengths, files.uniform, files.with});
        run_on_files(layer, files);
    });
}

CLI::App &add_layers_command(CLI::App &app, Arguments &arguments, const std::string &name, const std::string &help)
{
    CLI::App &command = add_command(app, name, help);
    CLI::App &source = *command.add_option_group("Layers")->require_option(1);
    source.add_option("layers", arguments.layers_path, "The layers file");
    Draw &draw = arguments.draw;
    CLI::Option *const random =
        source.add_option("--random", draw.count, "Draw this many layers")->check(CLI::Range(1, 100000));
    command.add_option("--seed", draw.seed, "Of the draw")->needs(random);
    command.add_option("--megabytes", draw.megabytes, "Draw inputs from half this size to all of it")
        ->check(CLI::Range(0.001, 1e6))
        ->needs(random);
    command.add_flag("--every-pair", draw.every_pair, "Draw too the operations and types that arithmetic may bound")
        ->needs(random);
    comma_separated(add_parsed<std::vector<std::string>>(command, "--ops", draw.operations, parse_operations,
                                                         "Draw these operations, or all"),
                    "OP,...|all")
        ->needs(random);
    command.add_flag("--strided", draw.strided, "Draw inputs that are views of larger tensors")->needs(random);
    comma_separated(command.add_option("--only", arguments.only, "Take only these layers"), "NAME,...");
    return command;
}

void add_layers_commands(CLI::App &app, Arguments &arguments)
{
    CLI::App &checking =
        add_layers_command(app, arguments, "check", "Validate each layer: its plan and workspace, or why not");
    checking.add_option("--programs", arguments.written_path, "Write each launch's program to this folder too")
        ->option_text("DIR");
    checking.callback([&] { check(arguments.layers(), arguments.written_path); });

    CLI::App &benching = add_layers_command(app, arguments, "bench",
                                            "Check each layer's result, then time it beside the device's limit");
    benching.add_option("--json", arguments.written_path, "Write the figures to this file too");
    const auto add_interface = [&](const char *name, Interface interface, const char *help) {
        return benching.add_flag_callback(
            name, [&arguments, interface] { arguments.interface = interface; }, help);
    };
    add_interface("--routines", Interface::Routines, "Call the C routines, not the classes")
        ->excludes(add_interface("--acl", Interface::AclClasses, "Call the classes with ACL's names"));
    benching.callback([&] {
        spare_inputs(arguments.written_path, {arguments.layers_path});
        bench(arguments.layers(), arguments.written_path, arguments.interface);
    });

    CLI::App &building = add_layers_command(app, arguments, "build", "Build the layers' programs ahead of time");
    building.add_option("-o,--output", arguments.written_path, "The folder that an app then names as its cache")
        ->option_text("DIR")
        ->required();
    building.add_option("--tuning", arguments.tuning_path, "Build this tuning file's plans too")->option_text("FILE");
    building.callback([&] { build(arguments.layers(), arguments.written_path, arguments.tuning_path); });

    CLI::App &tuning = add_layers_command(app, arguments, "tune", "Search for faster plans, and save them");
    tuning.add_option("--tuning", arguments.written_path, "The tuning file to write, or to add to")->required();
    tuning.add_option("--seconds", arguments.seconds, "The search's budget for each layer")
        ->check(CLI::Range(0.0, 1e6))
        ->capture_default_str();
    tuning.callback([&] { tune(arguments.layers(), arguments.written_path, arguments.seconds); });
}

int run_command_line(int argc, char **argv)
{
    CLI::App app("Tensor reductions on OpenCL devices", "clfold");
    app.set_version_flag("--version", "clfold " CLFOLD_VERSION);
    app.require_subcommand(1);
    add_device_options(app);
    Arguments arguments;
    add_devices(app, arguments);
    add_run(app, arguments);
    add_layers_commands(app, arguments);
    try
    {
        app.parse(argc, argv);
        return 0;
    }
    catch (const CLI::ParseError &error)
    {
        return app.exit(error) == 0 ? 0 : exit_wrong_usage;
    }
}
} // namespace

int main(int argc, char **argv)
{
    try
    {
        tidy_up_on_signals();
        return run_command_line(argc, argv);
    }
    catch (const std::exception &error)
    {
        std::fflush(stdout);
        std::cerr << "clfold: " << error.what() << '\n';
        return exit_failed;
    }
}
