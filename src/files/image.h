// A user's picture, as the value of an input.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "image/image_file.h"
#include "model/input.h"

namespace kerato {

inline constexpr std::size_t maxImageSide = 8192;

/// The file is gray or in color. It is read once, in half precision, when a model first needs it.
Image imageAt(const std::string& input, const std::string& path);

/// From the text of a flag, which for a map is its file.
Setting settingOf(const Input& input, const std::string& text);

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
