// The files of this folder, built into the binary.
#pragma once

#include <span>
#include <string_view>

namespace kerato::data {

struct File {
    std::string_view name;  ///< without folder or extension
    std::string_view text;
};

std::span<const File> materials();

}  // namespace kerato::data
