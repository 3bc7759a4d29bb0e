// The files of this folder, built into the binary.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace kerato::data {

struct File {
    std::string_view name;  ///< without folder or extension
    std::string_view text;
};

std::span<const File> materials();
std::span<const File> recipes();
std::span<const File> engines();

/// The live page's own files. Their names have their extensions.
std::span<const File> web();

/// The fits that `scripts/refit` made, by the name of their model.
const std::vector<File>& constants();

}  // namespace kerato::data
