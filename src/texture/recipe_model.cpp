#include "texture/recipe_model.h"

#include <algorithm>

#include "catalog/catalog.h"
#include "model/named.h"
#include "model/parser.h"
#include "model/text.h"

namespace kerato {
namespace {

constexpr std::string_view colorLetters = "rgb";

Settings takenBy(const Model& model, Settings settings) {
    std::erase_if(settings, [&](const Setting& setting) { return findNamed(model.inputs, setting.name) == nullptr; });
    return settings;
}

/// With a stand-in value for each axis.
Inputs inputsOf(const std::string& name, const RecipeTable& table, const Request& request) {
    Model model = findModel(name);
    Request own{takenBy(model, request.given), request.material};
    for (const TableAxis& axis : table.axes) {
        const Input* input = findNamed(model.inputs, axis.name);
        if (input == nullptr) continue;
        axis.check(*input);
        own.given.push_back({axis.name, axis.covered(*input).high});
    }
    resolvePoints(model, {own.given, takenBy(model, table.inputs)});
    model.preset = takenBy(model, table.inputs);
    return resolvePoints(model, own);
}

/// One of the table's models, at the values that it is fixed at.
struct Part {
    const Model* model;
    Samples fixed;
    std::vector<int> outputs{};  ///< those that some channel uses
};

/// What a name in a channel's formula stands for.
struct Source {
    std::string name;
    std::size_t part;
    std::optional<std::size_t> output;  ///< among the part's; without one it is an input
    std::uint32_t color = 0;
};

struct Channel {
    std::vector<Source> sources;
    Program program{};
    std::optional<double> filler{};

    bool isOneSource() const { return isPlain && sources.size() == 1; }
    bool isPlain = false;
};

/// The parser's names have no dots, so tt.R becomes tt_R.
std::string withColorsAsNames(std::string text) {
    const auto isLetter = [&](std::size_t i) {
        return i < text.size() && std::isalpha(static_cast<unsigned char>(text[i])) != 0;
    };
    for (std::size_t i = 1; i < text.size(); ++i)
        if (text[i] == '.' && isLetter(i - 1) && isLetter(i + 1)) text[i] = '_';
    return text;
}

std::optional<Source> sourceOf(const std::string& name, std::vector<Part>& parts) {
    const bool hasColor =
        name.size() > 2 && name[name.size() - 2] == '_' && colorLetters.find(name.back()) != std::string::npos;
    for (std::size_t p = 0; p < parts.size(); ++p) {
        auto& [model, fixed, used] = parts[p];
        const Output* whole = findNamed(model->outputs, name);
        const Output* output =
            whole == nullptr && hasColor ? findNamed(model->outputs, name.substr(0, name.size() - 2)) : whole;
        if (output == nullptr) continue;
        if (whole != nullptr && fixed.isRgb())
            throw InputError("{0} has three colors here; write {0}.R, {0}.G or {0}.B, or give a gray material", name);
        const int index = model->outputIndex(output->name);
        const std::size_t place = std::find(used.begin(), used.end(), index) - used.begin();
        if (place == used.size()) used.push_back(index);
        return Source{name, p, place, fixed.isRgb() ? static_cast<std::uint32_t>(colorLetters.find(name.back())) : 0};
    }
    for (std::size_t p = 0; p < parts.size(); ++p)
        if (parts[p].fixed.has(name) && !parts[p].fixed[name].shape().varies(channelAxis)) return Source{name, p, {}};
    return std::nullopt;
}

Channel channelOf(const std::string& text, std::vector<Part>& parts) {
    Channel channel;
    Vocabulary vocabulary{.find = {},
                          .advice = "a channel is a formula of the outputs and inputs that `kerato show MODEL` lists"};
    for (const Part& part : parts)
        for (const Output& output : part.model->outputs) vocabulary.suggestions.push_back(output.name);
    vocabulary.find = [&](const std::string& name) -> std::optional<Traced> {
        if (findNamed(channel.sources, name) == nullptr) {
            const std::optional<Source> source = sourceOf(name, parts);
            if (!source) return std::nullopt;
            channel.sources.push_back(*source);
        }
        return Traced::variable(static_cast<int>(findNamed(channel.sources, name) - channel.sources.data()));
    };
    const Traced value = parseFormula(withColorsAsNames(text), vocabulary);
    if (value.is(Operation::number)) channel.filler = value.term().number[0];
    channel.isPlain = value.is(Operation::variable);
    channel.program = Program::compile(Graph(std::vector{value}), 0, static_cast<int>(channel.sources.size()));
    if (channel.sources.size() > Interpreted::maxInputs || channel.program.slots.all > Interpreted::maxSlots)
        throw InputError("a channel has more than {} names, or holds more than {} values at once",
                         Interpreted::maxInputs, Interpreted::maxSlots);
    return channel;
}

std::vector<Part> partsOf(const RecipeTable& table) {
    std::vector<Part> parts;
    for (const std::string& name : table.models)
        parts.push_back({&findModel(name), inputsOf(name, table, {}).samples()});
    return parts;
}

Fields solve(Job& job, const Samples& along, const std::vector<Part>& parts, const std::vector<Channel>& channels) {
    std::vector<Samples> samples;
    std::vector<Fields> outputs;
    for (const Part& part : parts) {
        Samples& own = samples.emplace_back(part.fixed);
        for (const auto& [input, column] : along.columns())
            if (own.has(input)) own.set(input, column);
        outputs.push_back(part.outputs.empty() ? Fields() : evaluate(*part.model, job, own, part.outputs));
    }
    const auto fieldOf = [&](const Source& source) {
        if (!source.output) {
            const Column& input = samples[source.part][source.name];
            return job.upload(
                findNamed(parts[source.part].model->inputs, source.name)->isAngle() ? map(toRadians, input) : input);
        }
        const Field& field = outputs[source.part][*source.output];
        if (!field.shape.varies(channelAxis)) return field;
        return job.upload(job.download(field).slice({0, 0, 0, 0, source.color, 0}, field.shape.with(channelAxis, 1)));
    };

    Fields fields;
    for (const Channel& channel : channels) {
        Fields arguments;
        std::transform(channel.sources.begin(), channel.sources.end(), std::back_inserter(arguments), fieldOf);
        if (channel.filler || channel.isOneSource()) {
            fields.push_back(channel.filler ? job.upload(*channel.filler) : arguments.front());
            continue;
        }
        fields.push_back(job.compute(channel.program, arguments));
    }
    return fields;
}

Input inputAlong(const TableAxis& axis, const std::vector<Part>& parts) {
    std::optional<Input> common;
    for (const Part& part : parts) {
        const Input* own = findNamed(part.model->inputs, axis.name);
        if (own == nullptr) continue;
        if (!common) common = *own;
        common->low = std::max(common->low, own->low);
        common->high = std::min(common->high, own->high);
    }
    Input input = common.value();
    input.standsFor.reset();
    input.refines = input.boundedBy = {};
    input.widens = {};
    input.channels = Channels::one;
    return input;
}

}  // namespace

bool takes(const RecipeTable& table, std::string_view input) {
    return std::any_of(table.models.begin(), table.models.end(),
                       [&](const std::string& model) { return findNamed(findModel(model).inputs, input) != nullptr; });
}

void checkTaken(const std::vector<RecipeTable>& tables, const Settings& given) {
    for (const Setting& setting : given)
        if (std::none_of(tables.begin(), tables.end(),
                         [&](const RecipeTable& table) { return takes(table, setting.name); }))
            throw InputError("{} is not an input of {}", setting.name, fmt::join(namesOf(tables), " or "));
}

RecipeTable withInputsResolved(RecipeTable table, const Request& request) {
    std::vector<std::string> named = namesOf(table.axes);
    for (const Setting& setting : table.inputs) named.push_back(setting.name);
    for (const std::string& name : named) {
        if (std::count(named.begin(), named.end(), name) > 1) throw InputError("it gives {} twice", name);
        if (!takes(table, name)) throw unknownName("input", name, namesOf(findModel(table.models.front()).inputs));
    }
    for (const Setting& setting : request.given)
        if (findNamed(table.axes, setting.name) != nullptr)
            throw InputError("{} is one of its axes; to change that, copy the recipe from `kerato show`", setting.name);

    Settings resolved;
    for (const std::string& model : table.models) {
        const Inputs inputs = inputsOf(model, table, request);
        for (const Setting& setting : inputs.settings()) {
            if (setting.as<Axis>() != nullptr)
                throw InputError("{} is {}, but a recipe's inputs have one value each", setting.name,
                                 toString(setting.value));
            if (findNamed(table.axes, setting.name) == nullptr && findNamed(resolved, setting.name) == nullptr)
                resolved.push_back(setting);
        }
    }
    table.inputs = resolved;
    return table;
}

Model recipeModel(const RecipeTable& table) {
    std::vector<Part> parts = partsOf(table);
    const Model& first = *parts.front().model;
    Model model{.name = table.name,
                .summary = table.description,
                .source = first.source,
                .inputs = {},
                .outputs = {},
                .isLight = first.isLight,
                .isStochastic = first.isStochastic,
                .isCostly = first.isCostly,
                .origin = first.name};
    for (const TableAxis& axis : table.axes) {
        model.inputs.push_back(inputAlong(axis, parts));
        model.domain.push_back({axis.name, axis.covered(model.inputs.back())});
    }

    constexpr std::array ownNames{"red", "green", "blue", "alpha"};
    std::vector<Channel> channels;
    for (const std::string& text : table.channels) {
        const Channel& channel = channels.emplace_back(channelOf(text, parts));
        const std::string plain = lowerCase(text);
        const bool keepsName = channel.isOneSource() && channel.sources.front().output &&
                               plain.find_first_of(".;( *+") == std::string::npos && plain != totalName &&
                               findNamed(model.outputs, plain) == nullptr;
        model.outputs.push_back({keepsName ? plain : ownNames.at(channels.size() - 1), text});
    }
    if (std::all_of(channels.begin(), channels.end(),
                    [](const Channel& channel) { return channel.filler.has_value(); }))
        throw InputError("no channel holds an output or an input");

    model.solver = [parts, channels](Job& job, const Samples& along, const Wanted&) {
        return solve(job, along, parts, channels);
    };
    model.nanosecondsPerSample = [parts](const Samples& along) {
        double sum = 0;
        for (Part part : parts) {
            for (const auto& [input, column] : along.columns()) part.fixed.set(input, column);
            sum += part.model->nanosecondsPerSample(withStandInsConverted(*part.model, part.fixed));
        }
        return sum;
    };
    return model;
}

bool isFiller(const RecipeTable& table, std::size_t channel) {
    std::vector<Part> parts = partsOf(table);
    return channelOf(table.channels[channel], parts).filler.has_value();
}

}  // namespace kerato
