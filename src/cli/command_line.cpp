// The options of every command. They are together because CLI11 is slow to compile.
#include "cli/command_line.h"

#include <CLI/CLI.hpp>

#include "catalog/catalog.h"
#include "cli/commands.h"
#include "files/map_file.h"
#include "model/error.h"
#include "model/named.h"
#include "model/text.h"
#include "scene/stage.h"

namespace kerato::cli {
namespace {

constexpr const char* inputsHelp = R"(A model's inputs are flags too; `kerato show MODEL` lists them.
  --beta-n 0.3             a fixed value
  --sigma-a 0.2,0.4,0.9    red, green and blue
  --phi 0:180:128          an axis of 128 samples, for eval and bake
  --theta 0:80             a range, for fit, compare and export
)";

using Reader = std::function<void(const std::string&)>;

CLI::Option* addOption(CLI::App& command, const std::string& flags, const std::string& type, const std::string& help,
                       const Reader& read) {
    return command.add_option_function<std::string>(flags, read, help)->type_name(type);
}

template <class Text>
CLI::Option* addText(CLI::App& command, const std::string& flags, const std::string& type, const std::string& help,
                     Text& text) {
    return addOption(command, flags, type, help, [&text, flags](const std::string& value) {
        if (value.empty()) throw InputError("{} is empty", flags);
        text = value;
    });
}

/// The names are in the order of the enumeration.
template <class Enum, class Target>
void addChoice(CLI::App& command, const std::string& name, const std::vector<std::string>& names,
               const std::string& help, Target& target) {
    addOption(command, "--" + name, fmt::format("{}", fmt::join(names, "|")), help,
              [&target, name, names](const std::string& value) { target = choiceNamed<Enum>(name, value, names); });
}

template <class Target>
void addCount(CLI::App& command, const std::string& name, int low, int high, const std::string& help, Target& target) {
    addOption(command, "--" + name, "N", help, [&target, name, low, high](const std::string& value) {
        const double count = parseNumber(value).value_or(-1);
        if (!(count >= low && count <= high) || count != std::floor(count))
            throw InputError("{} is {}, but must be a whole number from {} to {}", name, value, low, high);
        target = static_cast<int>(count);
    });
}

template <class Target>
void addNumber(CLI::App& command, const std::string& name, const std::string& help, Target& target) {
    addOption(command, "--" + name, "X", help, [&target, name](const std::string& value) {
        const auto number = parseNumber(value);
        if (!number) throw InputError("{} is '{}', which is not a number", name, value);
        target = number.value_or(0);
    });
}

/// Items may be separated by commas, and the flag may be repeated.
void addList(CLI::App& command, const std::string& flag, const std::string& type, const std::string& help,
             const Reader& readItem) {
    const auto readAll = [readItem](const std::vector<std::string>& lists) {
        for (const std::string& list : lists)
            for (const std::string_view item : split(list, ',')) readItem(std::string(item));
    };
    command.add_option_function<std::vector<std::string>>(flag, readAll, help)
        ->type_name(type)
        ->allow_extra_args(false);
}

Reader namesInto(std::vector<std::string>& names) {
    return [&names](const std::string& name) { names.push_back(canonicalName(name)); };
}

Reader assignmentsInto(Settings& settings) {
    return [&settings](const std::string& item) {
        const std::vector<std::string_view> sides = split(item, '=');
        if (sides.size() != 2) throw InputError("'{}' is not of the form NAME=VALUE", item);
        settings.push_back(parseSetting(canonicalName(sides[0]), sides[1]));
    };
}

class CommandLine {
  public:
    explicit CommandLine(std::string firstWord) : firstWord_(std::move(firstWord)) {
        app_.set_version_flag("--version", "kerato " KERATO_VERSION);
        app_.allow_extras();
        app_.require_subcommand(0, 1);
        defineListAndShow();
        defineEval();
        defineBake();
        defineFit();
        defineCompare();
        defineExport();
        defineRender();
    }

    int run(int argc, const char* const* argv) {
        try {
            refuseUnknown({argv + 1, argv + argc});
            app_.parse(argc, argv);
        } catch (const CLI::Success& success) {
            return app_.exit(success);
        } catch (const CLI::ArgumentMismatch& error) {
            const std::string_view reason = error.what();  // It has no name for an input's flag, which is hidden.
            throw InputError("{}; see --help", reason.starts_with(':') ? std::string(argv[argc - 1]) + " needs a value"
                                                                       : std::string(reason));
        } catch (const CLI::ParseError& error) {
            throw InputError("{}; see --help", error.what());
        }
        if (app_.remaining_size(true) > 0)
            throw InputError("'{}' was not expected; see --help", app_.remaining(true).front());
        if (app_.get_subcommands().empty())
            throw InputError("name a command: {}; see --help", fmt::join(commandNames(), ", "));
        return runners_.at(app_.get_subcommands().front())();
    }

  private:
    std::vector<std::string> commandNames() const {
        std::vector<std::string> names;
        for (const CLI::App* command : app_.get_subcommands({})) names.push_back(command->get_name());
        return names;
    }

    /// CLI11 would take the value of a misspelled flag for a model's name, and suggests nothing.
    void refuseUnknown(const std::vector<std::string>& words) const {
        if (words.empty() || words.front().starts_with('-')) return;
        const std::vector<std::string> commands = commandNames();
        if (std::find(commands.begin(), commands.end(), words.front()) == commands.end())
            throw unknownName("command", words.front(), commands);

        std::vector<std::string> flags;
        for (const CLI::Option* option : app_.get_subcommand(words.front())->get_options())
            for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
        for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
            const std::string flag = word->substr(0, word->find('='));
            if (!flag.starts_with("--") || std::find(flags.begin(), flags.end(), flag) != flags.end()) continue;
            const auto nearest = nearestName(flag, flags);
            throw InputError(
                "unknown option {}; {}", flag,
                nearest ? "did you mean " + *nearest + '?' : "see --help, and `kerato show MODEL` for the inputs");
        }
    }

    CLI::App& define(const std::string& name, const std::string& summary, const std::string& example,
                     std::function<int()> runner) {
        CLI::App* command = app_.add_subcommand(name, summary)->footer("Example: " + example);
        runners_[command] = std::move(runner);
        return *command;
    }

    /// Every input of the catalog is a flag. The model is what refuses one that it does not have.
    template <class Arguments>
    CLI::App& defineComputing(const std::string& name, const std::string& summary, const std::string& example,
                              Arguments& arguments, int (*runner)(const Arguments&)) {
        CLI::App& command = define(name, summary, example + "\n\n" + inputsHelp, [this, name, &arguments, runner] {
            std::map<const CLI::Option*, std::size_t> uses;
            for (const CLI::Option* option : app_.get_subcommand(name)->parse_order()) {
                if (!inputs_.contains(option)) continue;
                arguments.given.push_back(settingOf(*inputs_.at(option), option->results().at(uses[option]++)));
            }
            return runner(arguments);
        });
        // Adding them to every command would take a third of a short run.
        if (name == firstWord_)
            for (const Input& input : allInputs_)
                inputs_[command.add_option(flagOf(input.name))
                            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
                            ->group("")] = &input;
        addText(command, "--material", "NAME|FILE", "set several inputs at once", arguments.material);
        addList(command, "--outputs", "A,B", "only these outputs", namesInto(arguments.outputs));
        addChoice<DeviceKind>(command, "device", {deviceKindNames.begin(), deviceKindNames.end()},
                              "auto takes a GPU only for a long job", arguments.device.kind);
        addCount(command, "threads", 1, maxThreads, "CPU threads; by default, one for each core",
                 arguments.device.threads);
        return command;
    }

    void defineListAndShow() {
        define("list", "List the models, materials, recipes and engines", "kerato list", [this] {
            return runList(asJson_);
        }).add_flag("--json", asJson_, "print JSON");
        CLI::App& show = define("show", "Show the inputs, outputs and constants of a model, material or file",
                                "kerato show hair.chiang", [this] { return runShow(shown_, asJson_); });
        addText(show, "NAME", "", "a model, a material, a recipe, a baked texture or a fit", shown_)->required();
        show.add_flag("--json", asJson_, "print JSON");
    }

    void defineEval() {
        CLI::App& command = defineComputing(
            "eval", "Print a model's values as CSV",
            "kerato eval hair.chiang --theta-i -90:90:181 --theta-o 30 --material brown", eval_, runEval);
        addText(command, "MODEL", "", "a model, a baked texture or a fit", eval_.model)->required();
        addText(command, "--rows", "FILE", "a CSV file with a column for each input that varies; - is standard input",
                eval_.rows);
        addText(command, "-o,--output", "FILE", "write here instead of to standard output", eval_.path);
    }

    void defineBake() {
        CLI::App& command =
            defineComputing("bake", "Bake a model or a recipe into textures",
                            "kerato bake hair.azimuthal --phi 0:180:128 --theta 0:90:64 -o n.exr", bake_, runBake);
        addText(command, "MODEL|RECIPE", "", "a model or a fit, or a recipe by its name or its .toml file", bake_.model)
            ->required();
        addText(command, "-o,--output", "FILE|DIR", "ending in .exr, .ktx2, .dds or .png; a recipe also takes a folder",
                bake_.path)
            ->required();
        addChoice<TexelType>(command, "precision", {texelTypeNames.begin(), texelTypeNames.end()},
                             "half by default, and 16-bit in a PNG", bake_.options.type);
        addNumber(command, "max-error",
                  "choose the fewest texels that misplace no more than this fraction of the light", bake_.maxError);
        addText(command, "--table", "NAME", "only this table of a recipe", bake_.table);
        addChoice<ImageFormat>(command, "format", {imageFormatNames.begin(), imageFormatNames.end()},
                               "of the files in a folder; by default, the recipe's", bake_.format);
        addChoice<Compression>(command, "compression", {compressionNames.begin(), compressionNames.end()},
                               "of an EXR; none by default, and all are lossless", bake_.options.compression);
        addCount(command, "atlas", 1, maxImageWidth,
                 "tile the slices in this many columns, in place of a stack or a volume", bake_.options.atlasColumns);
        addNumber(command, "tolerance", "the error allowed, as a fraction of each lobe's peak; 1e-4 by default",
                  bake_.options.tolerance);
    }

    void defineFit() {
        CLI::App& command =
            defineComputing("fit", "Fit constants to another model, or a material to measurements",
                            "kerato fit hair.karis --material blonde --beta-m 0.2:0.4 -o blonde.json", fit_, runFit);
        addText(command, "MODEL", "", "an approximation, or a fit to start from", fit_.model);
        addText(command, "--formula", "TEXT",
                "in place of a model, your own: 'exp(a*cos(phi)+b)', with angles in radians", fit_.formula);
        addText(command, "--against", "MODEL",
                "a model, or a CSV file of measurements; by default, the model that it stands in for", fit_.against);
        addText(command, "-o,--output", "FILE.json", "save the fit, which every command then takes as a model",
                fit_.path);
        addList(command, "--free", "A,B", "fit only these constants; against measurements, inputs and scale too",
                namesInto(fit_.options.free));
        addList(command, "--bounds", "A=LOW:HIGH", "narrow the bounds of constants",
                assignmentsInto(fit_.options.bounds));
        addList(command, "--start", "A=X", "the starting value of a free constant, or the value of a fixed one",
                assignmentsInto(fit_.options.start));
        addChoice<Objective>(command, "objective", {objectiveNames.begin(), objectiveNames.end()},
                             "what to minimize; by default, what suits the model", fit_.options.objective);
        addChoice<bool>(command, "robust", {"off", "on"},
                        "against measurements, whether outliers count for less; on by default", fit_.options.isRobust);
        addCount(command, "samples", minFitSamples, maxFitSamples, "about how many samples to fit on",
                 fit_.options.samples);
        addCount(command, "max-iterations", 1, 100000, "500 by default", fit_.options.maxIterations);
    }

    void defineCompare() {
        CLI::App& command =
            defineComputing("compare", "Measure and plot the error of models",
                            "kerato compare hair.karis blonde.json --material blonde -o report", compare_, runCompare);
        command.add_option("MODEL", compare_.models, "models, baked textures or fits")->type_name("")->required();
        addText(command, "--against", "MODEL",
                "a model, or a CSV file of measurements; by default, the model that the first stands in for",
                compare_.against);
        addText(command, "--recipe", "NAME|FILE",
                "MODEL is another tool's table in this layout: name its likely mistakes", compare_.recipe);
        addText(command, "--table", "NAME", "which table of that recipe", compare_.table);
        addText(command, "-o,--output", "DIR", "write index.html, the plots and report.json here", compare_.folder);
        addNumber(command, "max-error", "exit with 1 if a model misplaces more than this fraction of the light",
                  compare_.maxError);
    }

    void defineExport() {
        CLI::App& command = defineComputing("export", "Write an approximation, or the lookup of a table, as a shader",
                                            "kerato export hair.fast --tilt 2 -o hair.hlsl", export_, runExport);
        command
            .add_option("MODEL", export_.models,
                        "an approximation, a fit or a baked texture; the web page takes several")
            ->type_name("");
        addText(command, "-o,--output", "FILE|DIR", "ending in .hlsl, .glsl or .wgsl; for an engine, a folder",
                export_.path)
            ->required();
        addText(command, "--engine", "NAME", "a kit for one that `kerato list` names: shader, textures and wiring",
                export_.engine);
        addText(command, "--against", "MODEL", "the model that the header's error is measured against",
                export_.against);
        addText(command, "--name", "NAME", "of the entry point; by default, kerato_ and the model's",
                export_.options.name);
        addChoice<Tangent>(command, "tangent", {"root-to-tip", "tip-to-root"},
                           "which way your tangents run; root-to-tip by default", export_.options.tangent);
        addChoice<Slices>(command, "texture", {"2d", "3d"}, "read slices from the flat image, or from a volume",
                          export_.options.slices);
    }

    void defineRender() {
        CLI::App& command = defineComputing(
            "render", "Draw models side by side, on hair, an eye or a sphere",
            "kerato render hair --model hair.chiang hair.fast --material blonde -o hair.png", render_, runRender);
        command.remove_option(command.get_option("--outputs"));
        addText(command, "SCENE", "", "hair, eye or sphere", render_.scene)->required();
        command
            .add_option("--model", render_.models, "by default, the exact one; the others are held against the first")
            ->type_name("MODEL");
        addText(command, "-o,--output", "FILE", "ending in .png or .exr", render_.path)->required();
        addText(command, "--size", "N|WxH", "of each picture; 1024 by default", render_.size);
        command
            .add_option("--light", render_.lights,
                        "azimuth, elevation and irradiance (X or R,G,B); repeat it for more lights")
            ->type_name("AZ,EL[,X]")
            ->allow_extra_args(false);
        addText(command, "--ambient", "X|R,G,B", "the radiance from every direction", render_.ambient);
        addText(command, "--camera", "AZ,EL", "where it looks from; 0,0 is the front", render_.camera);
        addText(command, "--gaze", "AZ,EL", "where the eye looks", render_.gaze);
        addNumber(command, "zoom", "1 by default", render_.zoom);
        addNumber(command, "exposure", "a factor on the light; 1 by default", render_.exposure);
        addCount(command, "antialias", 1, 8, "samples along a pixel's side; by default, what the size needs",
                 render_.antialias);
        addCount(command, "strands", 1, scene::maxStrands, "of the hair; 4000 by default", render_.strands);
        addNumber(command, "curl", "of the hair: 0 is straight, and 1 the default", render_.curl);
    }

    std::string firstWord_;
    CLI::App app_{
        "kerato bakes exact light scattering into tables, fits real-time formulas to it and plots their error.",
        "kerato"};
    std::map<const CLI::App*, std::function<int()>> runners_;
    std::vector<Input> allInputs_ = allInputs();
    std::map<const CLI::Option*, const Input*> inputs_;
    bool asJson_ = false;
    std::string shown_;
    EvalArguments eval_;
    BakeArguments bake_;
    FitArguments fit_;
    CompareArguments compare_;
    ExportArguments export_;
    RenderArguments render_;
};

}  // namespace

int run(int argc, const char* const* argv) {
    return CommandLine(argc > 1 ? argv[1] : "").run(argc, argv);
}

}  // namespace kerato::cli
