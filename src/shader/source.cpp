#include "shader/source.h"

#include <algorithm>

#include "model/named.h"
#include "shader/expression_writer.h"
#include "shader/names.h"

namespace kerato {
namespace {

/// Breaks a long statement after an operator or a comma, as far out of its parentheses as it can.
std::string wrapped(std::string line) {
    constexpr std::size_t columns = 120, indent = 8;
    std::string text;
    while (line.size() > columns) {
        std::size_t best = 0;
        for (int at = 1, depth = 0, bestDepth = 0; at < static_cast<int>(columns); ++at) {
            depth += static_cast<int>(line[at] == '(') - static_cast<int>(line[at] == ')');
            const bool isGap = line[at] == ' ' && std::string_view("+-*/,").find(line[at - 1]) != std::string::npos;
            if (isGap && at > static_cast<int>(columns) / 2 && (best == 0 || depth <= bestDepth))
                std::tie(best, bestDepth) = std::pair(at, depth);
        }
        if (best == 0) break;
        text += line.substr(0, best) + '\n';
        line = std::string(indent, ' ') + line.substr(best + 1);
    }
    return text + line + '\n';
}

/// Which function computes each node, and which nodes have a name there.
struct Plan {
    std::vector<bool> isPerLight, isVariable;
    std::vector<bool> isHandedOn;  ///< computed for the pixel, and used for each light

    explicit Plan(const Shader& shader) {
        const Graph& graph = shader.graph;
        for (int i = 0; i < graph.size(); ++i) {
            const Node& node = graph[i];
            const Parameter* parameter =
                node.operation == Operation::variable ? findNamed(shader.parameters, node.name) : nullptr;
            isPerLight.push_back(
                (parameter != nullptr && parameter->isPerLight) ||
                std::any_of(node.operands.begin(), node.operands.end(), [&](int x) { return isPerLight[x]; }));
        }
        const bool isSplit = std::count(isPerLight.begin(), isPerLight.end(), true) > 0;
        // What costs nothing is done again for each light, where it would otherwise need a member of its own.
        for (int i = graph.size() - 1; isSplit && i >= 0; --i)
            if (isFree(graph[i]) && usedPerLight(graph[i])) isPerLight[i] = true;

        for (int i = 0; i < graph.size(); ++i) {
            const Node& node = graph[i];
            isHandedOn.push_back(isSplit && !isPerLight[i] && node.operation != Operation::number &&
                                 usedPerLight(node));
            const bool isShort = node.operation != Operation::sample &&
                                 std::all_of(node.operands.begin(), node.operands.end(),
                                             [&](int x) { return graph[x].operands.empty() || isVariable[x]; });
            const bool isWorthAName = !node.name.empty() || isHandedOn[i] || (node.users.size() > 1 && !isShort);
            isVariable.push_back(isWorthAName && !node.operands.empty() && !isFree(node));
        }
    }

  private:
    static bool isFree(const Node& node) {
        return node.operation == Operation::less || node.operation == Operation::channel ||
               (node.operation == Operation::negate && node.name.empty() && node.users.size() == 1);
    }

    bool usedPerLight(const Node& node) const {
        return std::any_of(node.users.begin(), node.users.end(),
                           [&](int user) { return user < 0 || isPerLight[user]; });
    }
};

struct Declared {
    std::string type, name;
};

using Declarations = std::vector<Declared>;

class SourceWriter {
  public:
    SourceWriter(const Shader& shader, const Dialect& dialect)
        : shader_(shader),
          graph_(shader.graph),
          dialect_(dialect),
          controls_(shader.controls()),
          plan_(shader),
          names_(variableNames(shader, plan_.isVariable)) {
        for (int i = 0; i < graph_.size(); ++i)
            if (graph_[i].operation == Operation::variable)
                names_[i] = (isControl(graph_[i].name) ? "controls." : "") + graph_[i].name;
    }

    std::string write() {
        text_ = dialect_.preamble;
        if (shader_.outputs.size() > 1) {
            Declarations outputs;
            for (const Output& output : shader_.outputs) outputs.push_back({valueType(), output.name});
            writeStruct(resultType(), outputs);
        }
        if (!controls_.empty()) writeControls();
        bool hasPixelWork = false;
        for (int i = 0; i < graph_.size(); ++i) hasPixelWork |= plan_.isHandedOn[i] && plan_.isVariable[i];
        if (hasPixelWork) {
            writeInThreeParts();
        } else {
            const ExpressionWriter writer(graph_, shader_.textures, dialect_, names_);
            open(resultType(), shader_.name,
                 parameters([](const Parameter&) { return true; }, [](int) { return true; }));
            for (int i = 0; i < graph_.size(); ++i) define(i, writer);
            close(writer);
        }
        return text_;
    }

  private:
    std::string valueType() const { return typeOf(shader_.isRgb ? 3 : 1, dialect_); }
    std::string resultType() const {
        return shader_.outputs.size() > 1 ? typeName(shader_.name, "result") : valueType();
    }
    bool isControl(const std::string& name) const { return findNamed(controls_, name) != nullptr; }
    void statement(const std::string& code) { text_ += wrapped("    " + code); }

    /// The chosen parameters, and then the textures that the chosen nodes read.
    template <class TakesParameter, class ComputesNode>
    Declarations parameters(TakesParameter takes, ComputesNode computes) const {
        Declarations list;
        for (const Parameter& parameter : shader_.parameters)
            if (takes(parameter) && !isControl(parameter.name))
                list.push_back({typeOf(parameter.value.term().width, dialect_), parameter.name});
        if (!controls_.empty() && takes(controls_.front()))
            list.push_back({typeName(shader_.name, "controls"), "controls"});
        const std::size_t plain = list.size();
        for (int index = 0; index < std::ssize(shader_.textures); ++index) {
            bool isRead = false;
            for (int i = 0; i < graph_.size(); ++i)
                isRead |= graph_[i].operation == Operation::sample && graph_[i].index == index && computes(i);
            const TextureBinding& binding = shader_.textures[index];
            if (isRead)
                list.push_back(
                    {filled(dialect_.texture, binding.slices == Slices::volume ? 3 : 2), textureName(binding)});
        }
        if (list.size() > plain && !dialect_.sampler.empty())
            list.push_back({std::string(dialect_.sampler), std::string(samplerName)});
        return list;
    }

    void writeStruct(const std::string& name, const Declarations& fields) {
        text_ += "struct " + name + " {\n";
        for (const auto& [type, field] : fields) statement(filled(dialect_.field, type, field));
        text_ += std::string(dialect_.structEnd) + "\n\n";
    }

    void writeControls() {
        const std::string type = typeName(shader_.name, "controls");
        Declarations fields;
        for (const Parameter& control : controls_)
            fields.push_back({typeOf(control.value.term().width, dialect_), control.name});
        writeStruct(type, fields);
        open(type, shader_.name + "_defaults", {});
        statement(filled(dialect_.variable, type, "controls"));
        for (const Parameter& control : controls_) {
            const Graph number({&*control.fallback, 1});
            statement(fmt::format("controls.{} = {};", control.name,
                                  ExpressionWriter(number, {}, dialect_, {""}).use(0, control.value.term().width)));
        }
        statement("return controls;");
        text_ += "}\n\n";
    }

    void open(const std::string& type, const std::string& name, const Declarations& list) {
        std::vector<std::string> written;
        for (const Declared& parameter : list)
            written.push_back(filled(dialect_.parameter, parameter.type, parameter.name));
        text_ += wrapped(filled(dialect_.function, type, name, fmt::format("{}", fmt::join(written, ", "))) + " {");
    }

    void define(int node, const ExpressionWriter& writer) {
        if (!plan_.isVariable[node]) return;
        statement(filled(dialect_.constant, typeOf(graph_[node].width, dialect_), names_[node]) + " = " +
                  writer.definition(node) + ';');
    }

    void close(const ExpressionWriter& writer) {
        const auto result = [&](std::size_t i) { return writer.use(graph_.results()[i], shader_.isRgb ? 3 : 1); };
        if (shader_.outputs.size() == 1) {
            statement("return " + result(0) + ';');
        } else {
            statement(filled(dialect_.variable, resultType(), "result"));
            for (std::size_t i = 0; i < shader_.outputs.size(); ++i)
                statement(fmt::format("result.{} = {};", shader_.outputs[i].name, result(i)));
            statement("return result;");
        }
        text_ += "}\n";
    }

    void writeInThreeParts() {
        const std::string pixelType = typeName(shader_.name, "pixel");
        Declarations fields;
        std::vector<std::string> inLight = names_, inPixel = names_;
        std::vector<int> order;  // The parameters come first.
        for (const bool isParameter : {true, false})
            for (int i = 0; i < graph_.size(); ++i)
                if (graph_[i].operands.empty() == isParameter) order.push_back(i);
        for (const int i : order) {
            if (!plan_.isHandedOn[i]) continue;
            fields.push_back({typeOf(graph_[i].width, dialect_), plan_.isVariable[i] ? names_[i] : graph_[i].name});
            // Bevy's shader modules refuse a member whose name ends in a digit.
            if (std::isdigit(static_cast<unsigned char>(fields.back().name.back())) != 0) {
                do fields.back().name += "_term";
                while (std::count(names_.begin(), names_.end(), fields.back().name) > 0);
            }
            inLight[i] = "pixel." + fields.back().name;
            if (plan_.isVariable[i]) inPixel[i] = inLight[i];
        }
        text_ += "// What is the same for every light.\n";
        writeStruct(pixelType, fields);

        const Declarations forPixel =
            parameters([](const Parameter& p) { return !p.isPerLight; }, [&](int i) { return !plan_.isPerLight[i]; });
        text_ += "// Once for each pixel.\n";
        open(pixelType, shader_.name + "_prepare", forPixel);
        statement(filled(dialect_.variable, pixelType, "pixel"));
        const ExpressionWriter pixelWriter(graph_, shader_.textures, dialect_, inPixel);
        for (const int i : order)
            if (plan_.isHandedOn[i])
                statement(inLight[i] + " = " + pixelWriter.definition(i) + ';');
            else if (!plan_.isPerLight[i])
                define(i, pixelWriter);
        statement("return pixel;");

        Declarations forLight =
            parameters([](const Parameter& p) { return p.isPerLight; }, [&](int i) { return plan_.isPerLight[i]; });
        forLight.insert(forLight.begin(), {pixelType, "pixel"});
        text_ += "}\n\n// Once for each light.\n";
        open(resultType(), shader_.name + "_light", forLight);
        const ExpressionWriter lightWriter(graph_, shader_.textures, dialect_, inLight);
        for (int i = 0; i < graph_.size(); ++i)
            if (plan_.isPerLight[i]) define(i, lightWriter);
        close(lightWriter);

        text_ += "\n// Both, for a single light.\n";
        open(resultType(), shader_.name, parameters([](const Parameter&) { return true; }, [](int) { return true; }));
        statement(fmt::format("{} = {}_prepare({});", filled(dialect_.constant, pixelType, "pixel"), shader_.name,
                              fmt::join(namesOf(forPixel), ", ")));
        statement(fmt::format("return {}_light({});", shader_.name, fmt::join(namesOf(forLight), ", ")));
        text_ += "}\n";
    }

    const Shader& shader_;
    const Graph& graph_;
    const Dialect& dialect_;
    std::vector<Parameter> controls_;
    Plan plan_;
    std::vector<std::string> names_;
    std::string text_;
};

}  // namespace

std::vector<Parameter> Shader::controls() const {
    constexpr std::size_t mostLoose = 8;
    std::vector<Parameter> members = parameters;
    std::erase_if(members, [](const Parameter& parameter) { return !parameter.fallback; });
    return members.size() > mostLoose ? members : std::vector<Parameter>();
}

std::string sourceOf(const Shader& shader, Language language) {
    return SourceWriter(shader, dialectOf(language)).write();
}

}  // namespace kerato
