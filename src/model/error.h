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

/// The `name` of each item.
template <class Items>
std::vector<std::string> namesOf(const Items& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) names.emplace_back(item.name);
    return names;
}

/// The item of this name, or null.
template <class Items>
auto findNamed(Items& items, std::string_view name) -> decltype(&*items.begin()) {
    for (auto& item : items)
        if (item.name == name) return &item;
    return nullptr;
}

/// The item of this name, or an InputError that suggests one.
template <class Items>
auto& requireNamed(Items& items, std::string_view kind, std::string_view name) {
    auto* item = findNamed(items, name);
    if (item == nullptr) throw unknownName(kind, name, namesOf(items));
    return *item;
}

}  // namespace kerato
