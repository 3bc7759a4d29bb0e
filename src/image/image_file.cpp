#include "image/image_file.h"

#include <algorithm>
#include <cmath>

#include "io/input_file.h"
#include "model/error.h"

namespace kerato {
namespace {

/// Stops at the first strip that does not reach the disk, while the system's reason still stands.
class CheckedWriter final : public RasterWriter {
  public:
    CheckedWriter(std::unique_ptr<RasterWriter> writer, const std::ostream& stream, std::filesystem::path path)
        : writer_(std::move(writer)), stream_(stream), path_(std::move(path)) {}

    void write(const std::byte* planes, std::size_t planeBytes, std::size_t rows) override {
        writer_->write(planes, planeBytes, rows);
        if (!stream_) throw cannotWrite(path_);
    }

  private:
    std::unique_ptr<RasterWriter> writer_;
    const std::ostream& stream_;
    std::filesystem::path path_;
};

}  // namespace

std::optional<ImageFormat> imageFormatOf(const std::filesystem::path& path) {
    return extensionAmong<ImageFormat>(path, imageFormatNames);
}

ImageFormat requireImageFormat(const std::filesystem::path& path, std::string_view what) {
    if (const auto format = imageFormatOf(path)) return *format;
    throw InputError("{} is {}, but its name must end in one of .{}", what, path.string(),
                     fmt::join(imageFormatNames, ", ."));
}

ImageFile::ImageFile(const std::filesystem::path& path) : name_(path.string()) {
    const ImageFormat format = requireImageFormat(path, "the image");
    stream_ = openInput(path);
    if (format == ImageFormat::exr) reader_ = exrReader(stream_, name_);
    if (format == ImageFormat::ktx2) reader_ = ktx2Reader(stream_, name_);
    if (format == ImageFormat::dds) reader_ = ddsReader(stream_, name_);
    if (format == ImageFormat::png) reader_ = pngReader(stream_, name_);
}

std::vector<float> ImageFile::texels() {
    std::vector<float> values = reader_->texels();
    const auto bad = std::find_if_not(values.begin(), values.end(), [](float value) { return std::isfinite(value); });
    if (bad == values.end()) return values;
    const std::size_t texel = (bad - values.begin()) / header().channels;
    throw InputError("{} holds {} in column {} of row {}, which is not a finite number", name_, *bad,
                     texel % header().width, texel / header().width);
}

std::unique_ptr<RasterWriter> openImage(OutputFiles& files, const std::filesystem::path& path,
                                        const RasterHeader& header, const ExrOptions& options) {
    const ImageFormat format = requireImageFormat(path, "the image");
    std::ostream& stream = files.open(path);
    std::unique_ptr<RasterWriter> writer;
    if (format == ImageFormat::exr) writer = exrWriter(stream, header, options);
    if (format == ImageFormat::ktx2) writer = ktx2Writer(stream, header);
    if (format == ImageFormat::dds) writer = ddsWriter(stream, header);
    if (format == ImageFormat::png) writer = pngWriter(stream, header);
    return std::make_unique<CheckedWriter>(std::move(writer), stream, path);
}

void writeImage(OutputFiles& files, const std::filesystem::path& path, const RasterHeader& header,
                std::span<const float> texels) {
    writeTexels(*openImage(files, path, header), header, texels);
}

void writeTexels(RasterWriter& writer, const RasterHeader& header, std::span<const float> texels) {
    const std::size_t planeBytes = header.width * bytesOf(header.type);
    std::vector<float> channel(header.width);
    std::vector<std::byte> planes(header.channels * planeBytes);
    for (std::size_t row = 0; row < header.rows(); ++row) {
        for (std::size_t c = 0; c < header.channels; ++c) {
            for (std::size_t x = 0; x < header.width; ++x)
                channel[x] = texels[(row * header.width + x) * header.channels + c];
            pack(channel, header.type, &planes[c * planeBytes]);
        }
        writer.write(planes.data(), planeBytes, 1);
    }
}

}  // namespace kerato
