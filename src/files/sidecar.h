// The JSON that says what a texture holds, which lies in its file and beside it.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "image/image_file.h"
#include "model/setting.h"

namespace kerato {

/// "n.exr.json" for "n.exr".
std::filesystem::path descriptionPath(std::filesystem::path texture);

struct DescriptionText {
    std::string name, text;
};

/// The one in the file, or else the one beside it.
std::optional<DescriptionText> findDescription(const ImageFile& file);

/// What 0 and 1 stand for in each channel, if a description records a scale.
std::vector<Range> rangesFromJson(const nlohmann::ordered_json& description, std::size_t channels);

/// The same of a PNG that kerato baked.
std::vector<Range> rangesOf(const ImageFile& file, std::size_t channels);

}  // namespace kerato
