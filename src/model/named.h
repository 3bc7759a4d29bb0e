// Finding things by the names that users give them.
#pragma once

#include "model/error.h"
#include "model/text.h"

namespace kerato {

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

/// The enumerator with this one of the names, which are in the enumeration's order. "8" stands for "8-bit".
template <class Enum, class Names>
Enum choiceNamed(std::string_view what, const std::string& text, const Names& names) {
    for (std::size_t i = 0; i < names.size(); ++i)
        if (canonicalName(names[i]) == canonicalName(text) || names[i] == text + "-bit") return static_cast<Enum>(i);
    throw InputError("{} is {}, but must be {}", what, text, fmt::join(names, " or "));
}

}  // namespace kerato
