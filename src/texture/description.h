// What a table holds, and how a file stores it.
#pragma once

#include "model/resolve.h"
#include "model/texture.h"
#include "texture/recipe.h"

namespace kerato {

struct BakeOptions {
    std::vector<std::string> outputs{};  ///< with none, all but `total`
    std::optional<TexelType> type{};     ///< by default, half, or 16 bits in a PNG
    Compression compression = Compression::none;
    std::optional<std::size_t> atlasColumns{};  ///< Without it, a format that has volumes holds one.
    double tolerance = defaultTolerance;
};

struct TableDescription {
    Model model;  ///< a model of the catalog, perhaps with fitted constants, or that of the recipe
    std::vector<TableAxis> axes;
    Settings fixed;
    std::vector<std::string> outputs;
    bool isRgb = false;  ///< Then a file has one output, and the channels are its colors.
    double tolerance = defaultTolerance;
    std::optional<RecipeTable> recipe{};

    TexelType type = TexelType::half;
    std::size_t columns = 1;
    bool isVolume = false;

    /// Of a normalized type, once it is baked: what each channel's 0 and 1 stand for, and its worst rounding.
    std::vector<Range> ranges{};
    std::vector<double> roundingErrors{};

    Layout layout() const;
    std::size_t channelCount() const { return isRgb ? 3 : outputs.size(); }

    /// "tt", "tt.G", or a recipe's formula.
    std::string channelMeaning(std::size_t channel) const;

    /// The same, unless that is too long for a line.
    std::string channelLabel(std::size_t channel) const;

    /// Whether the channel only fills the texel, with a number.
    bool isFiller(std::size_t channel) const;

    /// The inputs at every texel.
    Samples samples() const;

    /// About what the texels take on one core.
    double coreSeconds() const;

    /// About what a thread of its own takes to write it. Compression has work for every thread, and counts as none.
    double writingSeconds(Compression compression) const;

    /// Itself, or a table for each output if they are RGB or more than four.
    std::vector<TableDescription> byFile() const;

    /// Throws an InputError if the image would be past a limit.
    void checkSize() const;
};

/// Each checks everything that can be checked without touching a file or a device.
TableDescription describeTable(const Model& model, const Request& request, const BakeOptions& options,
                               ImageFormat format);
TableDescription describeTable(const RecipeTable& table, const Request& request, const BakeOptions& options,
                               ImageFormat format);

/// With the settings that are axes apart from the rest.
TableDescription tableOver(const Model& model, const Inputs& inputs, const std::vector<std::string>& outputs);

}  // namespace kerato
