// One node of a shader as text.
#pragma once

#include <fmt/format.h>

#include "shader/dialect.h"
#include "shader/shader.h"

namespace kerato {

inline constexpr std::string_view samplerName = "linear_clamp";

/// One of a dialect's format strings, filled in.
template <class... Arguments>
std::string filled(std::string_view pattern, const Arguments&... arguments) {
    return fmt::format(fmt::runtime(pattern), arguments...);
}

std::string typeOf(int width, const Dialect& dialect);

std::string textureName(const TextureBinding& binding);

class ExpressionWriter {
  public:
    /// A node that has one of `references` is written as that, and any other in full.
    ExpressionWriter(const Graph& graph, std::span<const TextureBinding> textures, const Dialect& dialect,
                     std::vector<std::string> references)
        : graph_(graph), textures_(textures), dialect_(dialect), references_(std::move(references)) {}

    /// In full, whether it has a reference or not.
    std::string definition(int node) const { return written(node).text; }

    /// As a value of this width.
    std::string use(int node, int width) const;

  private:
    enum Binding : unsigned char { comparison, sum, product, sign, atom };

    struct Text {
        std::string text;
        Binding binding = atom;
    };

    Text written(int index) const;
    std::string operand(int node, Binding weakest) const;
    Text infix(const Node& node, std::string_view symbol, Binding binding) const;
    Text call(std::string_view function, const std::vector<int>& arguments, int width) const;
    Text number(const Node& node) const;
    Text exponential(const Node& node) const;
    Text minimum(const Node& node) const;
    Text sample(const Node& node) const;
    bool isInline(int node, Operation operation) const {
        return references_[node].empty() && graph_[node].operation == operation;
    }

    const Graph& graph_;
    std::span<const TextureBinding> textures_;
    const Dialect& dialect_;
    std::vector<std::string> references_;
};

}  // namespace kerato
