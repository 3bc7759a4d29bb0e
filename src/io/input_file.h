#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

namespace kerato {

/// Throws an InputError with the system's reason.
std::ifstream openInput(const std::filesystem::path& path);

/// A file that describes something, such as a material or a fit, and so is never large.
std::string readSmallFile(const std::filesystem::path& path);

/// ".exr" for "N.EXR".
std::string extensionOf(const std::filesystem::path& path);

/// The enumerator whose name is the path's extension.
template <class Enum, class Names>
std::optional<Enum> extensionAmong(const std::filesystem::path& path, const Names& names) {
    for (std::size_t i = 0; i < names.size(); ++i)
        if (extensionOf(path) == '.' + std::string(names[i])) return static_cast<Enum>(i);
    return std::nullopt;
}

}  // namespace kerato
