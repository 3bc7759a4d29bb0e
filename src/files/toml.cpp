#include "files/toml.h"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "model/error.h"

namespace kerato {

std::string tomlAsJson(const std::string& name, std::string_view text) {
    std::string lines(text);
    if (lines.find('\n') == std::string::npos) std::replace(lines.begin(), lines.end(), '\r', '\n');
    try {
        std::ostringstream json;
        json << toml::json_formatter(toml::parse(lines));
        return json.str();
    } catch (const toml::parse_error& error) {
        throw InputError("{}, line {}: {}", name, error.source().begin.line, error.description());
    }
}

std::string inlineToml(const Json& value) {
    std::vector<std::string> items;
    for (const auto& [key, item] : value.items())
        if (value.is_structured()) items.push_back((value.is_object() ? key + " = " : "") + inlineToml(item));
    if (value.is_object()) return fmt::format("{{ {} }}", fmt::join(items, ", "));
    if (!value.is_array()) return value.dump();
    return value.front().is_object() ? fmt::format("[\n  {},\n]", fmt::join(items, ",\n  "))
                                     : fmt::format("[{}]", fmt::join(items, ", "));
}

Json parameterOf(const Value& value) {
    const auto* pair = std::get_if<Range>(&value);
    return pair != nullptr ? Json::array({pair->low, pair->high}) : toJson(value);
}

std::string tomlOf(const Settings& settings) {
    std::string text;
    for (const Setting& setting : settings) {
        const Json value = parameterOf(setting.value);
        std::string written = inlineToml(value);
        if (value.is_number()) written = fmt::format("{:.7g}", value.get<double>());
        if (value.is_array()) written = fmt::format("[{:.7g}]", fmt::join(value.get<std::vector<double>>(), ", "));
        text += fmt::format("{} = {}\n", setting.name, written);
    }
    return text;
}

}  // namespace kerato
