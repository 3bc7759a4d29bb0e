// Pictures side by side, as one file.
#pragma once

#include "image/image_file.h"
#include "scene/stage.h"

namespace kerato::scene {

/// What a PNG multiplies a difference by.
inline constexpr double differenceGain = 4;

/// Σ |picture − first| / Σ first, over the pixels that are not the bare backdrop.
double differenceOf(const Rendering& picture, const Rendering& first);

/// The pictures in a row. Under each but the first lies its difference from the first.
class Sheet {
  public:
    explicit Sheet(const std::vector<Rendering>& pictures);

    /// Linear floats, with the differences signed.
    void writeExr(OutputFiles& files, const std::filesystem::path& path, double exposure) const;

    /// The bytes of a tone-mapped sRGB file, with the differences' magnitudes.
    std::string png(double exposure) const;

  private:
    Rendering all_;
    std::size_t pictureValues_;  ///< The differences follow them.
};

}  // namespace kerato::scene
