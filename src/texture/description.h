// What a texture holds. It is written as JSON, both into the texture and beside it.
#pragma once

#include <string>
#include <vector>

#include "model/model.h"
#include "model/texture.h"

namespace kerato {

inline constexpr std::array<const char*, 4> channelNames{"R", "G", "B", "A"};

struct TableDescription {
    Model model;  ///< a model of the catalog, perhaps with fitted constants
    Settings axes, fixed;
    std::size_t columns = 1;
    std::vector<std::string> outputs;
    bool isRgb = false;  ///< Then there is one output, and the channels are its colors.
    TexelType type = TexelType::half;
    double tolerance = defaultTolerance;

    Layout layout() const;
    std::size_t channelCount() const { return isRgb ? 3 : outputs.size(); }

    /// "tt", or "tt.G".
    std::string channelMeaning(std::size_t channel) const;

    /// Throws an InputError if the image would be past a limit.
    void checkSize() const;
};

std::string toText(const TableDescription& description);

TableDescription parseDescription(const std::string& name, std::string_view text);

}  // namespace kerato
