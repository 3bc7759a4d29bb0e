// Image files, in the format that their names say.
#pragma once

#include <filesystem>
#include <optional>

#include "image/formats.h"
#include "io/output_files.h"

namespace kerato {

enum class ImageFormat : unsigned char { exr, ktx2, dds, png };

/// In the order of ImageFormat. They are also the extensions of the files.
inline constexpr std::array<std::string_view, 4> imageFormatNames{"exr", "ktx2", "dds", "png"};

inline std::string_view nameOf(ImageFormat format) {
    return imageFormatNames.at(static_cast<std::size_t>(format));
}

std::optional<ImageFormat> imageFormatOf(const std::filesystem::path& path);

/// The same, or an InputError that calls the file `what`.
ImageFormat requireImageFormat(const std::filesystem::path& path, std::string_view what);

constexpr bool holdsVolumes(ImageFormat format) {
    return format == ImageFormat::ktx2 || format == ImageFormat::dds;
}

/// Opening it reads the header alone, so that a caller can refuse the file before it takes any memory.
class ImageFile {
  public:
    explicit ImageFile(const std::filesystem::path& path);

    const std::string& name() const { return name_; }
    const RasterHeader& header() const { return reader_->header(); }

    /// As RasterReader gives them. Throws an InputError if any is not a finite number.
    std::vector<float> texels();

  private:
    std::string name_;
    std::ifstream stream_;
    std::unique_ptr<RasterReader> reader_;
};

/// For writing an image a strip at a time. It must be destroyed before the files are committed.
std::unique_ptr<RasterWriter> openImage(OutputFiles& files, const std::filesystem::path& path,
                                        const RasterHeader& header, const ExrOptions& options = {});

void writeTexels(RasterWriter& writer, const RasterHeader& header, std::span<const float> texels);

/// All of an image, with each texel's channels together.
void writeImage(OutputFiles& files, const std::filesystem::path& path, const RasterHeader& header,
                std::span<const float> texels);

}  // namespace kerato
