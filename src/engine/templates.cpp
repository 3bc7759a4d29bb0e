#include "engine/templates.h"

#include <kainjow/mustache.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <sstream>

namespace kerato {
namespace {

namespace mustache = kainjow::mustache;

constexpr char lineBreak = '\x01';

mustache::data dataOf(const nlohmann::ordered_json& value) {
    if (value.is_boolean()) return value.get<bool>();
    if (!value.is_structured()) return value.is_string() ? value.get<std::string>() : value.dump();
    mustache::data data(value.is_array() ? mustache::data::type::list : mustache::data::type::object);
    for (auto item = value.begin(); item != value.end(); ++item) {
        mustache::data inner = dataOf(*item);
        if (value.is_array() && inner.is_object()) inner.set("last", std::next(item) == value.end());
        if (value.is_array())
            data.push_back(inner);
        else
            data.set(item.key(), inner);
    }
    return data;
}

/// Mustache drops a line that holds only the start or the end of a section. This library does so in some places only,
/// so it is not shown the line breaks.
std::string withSectionLinesJoined(const std::string& text) {
    std::string joined;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        const bool isSection =
            line.starts_with("{{") && line.find_first_of("#^/") == 2 && line.find("}}") + 2 == line.size();
        joined += line;
        if (!isSection && !lines.eof()) joined += lineBreak;
    }
    return joined;
}

}  // namespace

std::string filledIn(const std::string& text, const nlohmann::ordered_json& values) {
    mustache::mustache form(withSectionLinesJoined(text));
    if (!form.is_valid()) throw std::logic_error("a built-in template is broken: " + form.error_message());
    form.set_custom_escape([](const std::string& value) { return value; });
    std::string result = form.render(dataOf(values));
    std::replace(result.begin(), result.end(), lineBreak, '\n');
    return result;
}

}  // namespace kerato
