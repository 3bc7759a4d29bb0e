// Errors that the caller can mend by asking for something else. Any other exception means that the job failed.
#pragma once

#include <fmt/format.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace kerato {

/// Bad input. Its message is one line that names the input, the value and what is allowed.
class InputError : public std::runtime_error {
  public:
    template <class... Arguments>
    explicit InputError(fmt::format_string<Arguments...> format, Arguments&&... arguments)
        : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...)) {}
};

/// The known name that `name` is most likely a misspelling of.
std::optional<std::string> nearestName(std::string_view name, const std::vector<std::string>& known);

/// "did you mean …?" if a known name is near, and otherwise the list of them.
std::string suggestion(std::string_view name, const std::vector<std::string>& known);

/// For example, kind "model": "unknown model 'hair.chang'; did you mean hair.chiang?"
InputError unknownName(std::string_view kind, std::string_view name, const std::vector<std::string>& known);

}  // namespace kerato
