#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace kerato {

/// Throws an InputError with the system's reason.
std::ifstream openInput(const std::filesystem::path& path);

/// A file that describes something, such as a material or a fit, and so is never large.
std::string readSmallFile(const std::filesystem::path& path);

/// ".exr" for "N.EXR".
std::string extensionOf(const std::filesystem::path& path);

}  // namespace kerato
