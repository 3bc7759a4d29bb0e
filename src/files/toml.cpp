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

}  // namespace kerato
