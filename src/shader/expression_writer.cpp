#include "shader/expression_writer.h"

#include <limits>

#include "model/error.h"

namespace kerato {
namespace {

/// The shortest text that is the same float.
std::string literal(double number) {
    if (!(std::abs(number) <= std::numeric_limits<float>::max()))
        throw InputError("a constant of the shader comes to {:g}, which a float does not hold", number);
    const bool isDenormal = std::abs(number) < std::numeric_limits<float>::min();
    const std::string text = fmt::format("{}", isDenormal ? 0.0f : static_cast<float>(number));
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace

std::string typeOf(int width, const Dialect& dialect) {
    return width == 1 ? std::string(dialect.scalar) : filled(dialect.vector, width);
}

std::string textureName(const TextureBinding& binding) {
    return binding.texture->name + (binding.texture->isImage ? "" : "_texture");
}

std::string ExpressionWriter::use(int node, int width) const {
    const std::string text = operand(node, comparison);
    return graph_[node].width == width ? text : filled(dialect_.splat, typeOf(width, dialect_), text);
}

ExpressionWriter::Text ExpressionWriter::written(int index) const {
    const Node& node = graph_[index];
    const std::vector<int>& x = node.operands;
    const auto builtIn = [&](std::string_view function) { return call(function, x, node.width); };
    // clang-format off
    switch (node.operation) {
        case Operation::number:   return number(node);
        case Operation::negate:   return {"-" + operand(x[0], atom), sign};
        case Operation::abs:      return builtIn("abs");
        case Operation::saturate: return {filled(dialect_.saturate, use(x[0], node.width))};
        case Operation::floor:    return builtIn("floor");
        case Operation::exp:      return exponential(node);
        case Operation::log:      return builtIn("log");
        case Operation::sqrt:     return builtIn("sqrt");
        case Operation::rsqrt:    return builtIn(dialect_.rsqrt);
        case Operation::sin:      return builtIn("sin");
        case Operation::cos:      return builtIn("cos");
        case Operation::asin:     return builtIn("asin");
        case Operation::acos:     return builtIn("acos");
        case Operation::atan:     return builtIn("atan");
        case Operation::divide:   return infix(node, "/", product);
        case Operation::add:      return infix(node, "+", sum);
        case Operation::subtract: return infix(node, "-", sum);
        case Operation::multiply: return infix(node, "*", product);
        case Operation::min:      return minimum(node);
        case Operation::max:      return builtIn("max");
        case Operation::less:     return infix(node, "<", comparison);
        case Operation::select:   return {filled(dialect_.select, use(x[0], 1), use(x[1], node.width), use(x[2], node.width))};
        case Operation::dot:      return call("dot", x, 3);
        case Operation::sample:   return sample(node);
        case Operation::channel:  return {operand(x[0], atom) + '.' + std::string(graph_[x[0]].width == 4 ? "rgba" : "xyz").substr(node.index, node.width)};
        default:                  return {references_[index]};
    }
    // clang-format on
}

std::string ExpressionWriter::operand(int node, Binding weakest) const {
    if (!references_[node].empty()) return references_[node];
    const Text inner = written(node);
    return inner.binding < weakest ? '(' + inner.text + ')' : inner.text;
}

/// The right side keeps its parentheses, since the order of a product decides how much of it is scalar work.
ExpressionWriter::Text ExpressionWriter::infix(const Node& node, std::string_view symbol, Binding binding) const {
    return {fmt::format("{} {} {}", operand(node.operands[0], binding), symbol,
                        operand(node.operands[1], static_cast<Binding>(binding + 1))),
            binding};
}

ExpressionWriter::Text ExpressionWriter::call(std::string_view function, const std::vector<int>& arguments,
                                              int width) const {
    std::vector<std::string> texts;
    for (const int argument : arguments) texts.push_back(use(argument, width));
    return {fmt::format("{}({})", function, fmt::join(texts, ", "))};
}

ExpressionWriter::Text ExpressionWriter::number(const Node& node) const {
    const auto& [r, g, b] = node.number;
    if (node.width == 1) return {literal(r), r < 0 ? sign : atom};
    return {fmt::format("{}({}, {}, {})", typeOf(3, dialect_), literal(r), literal(g), literal(b))};
}

ExpressionWriter::Text ExpressionWriter::exponential(const Node& node) const {
    const int exponent = node.operands[0];
    if (isInline(exponent, Operation::multiply))
        if (const std::vector<int>& factors = graph_[exponent].operands; isInline(factors[1], Operation::log))
            return call("pow", {graph_[factors[1]].operands[0], factors[0]}, node.width);
    return call("exp", node.operands, node.width);
}

/// clamp() is undefined where its bounds cross, so it is written only where they are seen not to.
ExpressionWriter::Text ExpressionWriter::minimum(const Node& node) const {
    const int inner = node.operands[0], high = node.operands[1];
    const auto isScalar = [&](int i) { return graph_[i].operation == Operation::number && graph_[i].width == 1; };
    if (isInline(inner, Operation::max) && isScalar(high))
        if (const int low = graph_[inner].operands[1]; isScalar(low) && graph_[low].number < graph_[high].number)
            return call("clamp", {graph_[inner].operands[0], low, high}, node.width);
    return call("min", node.operands, node.width);
}

ExpressionWriter::Text ExpressionWriter::sample(const Node& node) const {
    const Text coordinates = call(typeOf(static_cast<int>(node.operands.size()), dialect_), node.operands, 1);
    return {filled(dialect_.sample, textureName(textures_[node.index]), samplerName, coordinates.text)};
}

}  // namespace kerato
