// One-part scanline OpenEXR, which every engine that reads EXR takes.
#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>
#include <ImfThreading.h>

#include "image/formats.h"
#include "io/output_files.h"

namespace kerato {
namespace {

Imf::PixelType pixelType(TexelType type) {
    return type == TexelType::half ? Imf::HALF : Imf::FLOAT;
}

Imf::Header headerFor(const RasterHeader& raster, Compression compression) {
    constexpr std::array methods{Imf::NO_COMPRESSION, Imf::ZIP_COMPRESSION, Imf::PIZ_COMPRESSION};
    Imf::Header header(static_cast<int>(raster.width), static_cast<int>(raster.height));
    header.compression() = methods.at(static_cast<std::size_t>(compression));
    if (!raster.description.empty()) header.insert(descriptionKey, Imf::StringAttribute(raster.description));
    for (std::size_t c = 0; c < raster.channels; ++c)
        header.channels().insert(channelNames.at(c), Imf::Channel(pixelType(raster.type)));
    return header;
}

/// OpenEXR keeps two buffers for each thread, and each holds up to 32 rows three times over.
int compressingThreads(const RasterHeader& header, const ExrOptions& options) {
    if (options.compression == Compression::none) return 0;
    const std::size_t perThread = header.width * header.channels * sizeof(float) * 2 * 32 * 3;
    const auto usable = static_cast<int>(std::min<std::size_t>(options.threads, options.bufferBytes / perThread));
    if (usable > Imf::globalThreadCount()) Imf::setGlobalThreadCount(usable);
    return usable;
}

class ExrWriter final : public RasterWriter {
  public:
    ExrWriter(std::ofstream& stream, const std::string& name, const RasterHeader& header, const ExrOptions& options)
        : name_(name),
          header_(header),
          stream_(stream, name.c_str()),
          file_(stream_, headerFor(header, options.compression), compressingThreads(header, options)) {}

    void write(const std::byte* planes, std::size_t planeBytes, std::size_t rows) override {
        const Imath::V2i origin(0, file_.currentScanLine());
        Imf::FrameBuffer frame;
        for (std::size_t c = 0; c < header_.channels; ++c)
            frame.insert(channelNames.at(c),
                         Imf::Slice::Make(pixelType(header_.type), planes + c * planeBytes, origin,
                                          static_cast<std::int64_t>(header_.width), static_cast<std::int64_t>(rows)));
        try {
            file_.setFrameBuffer(frame);
            file_.writePixels(static_cast<int>(rows));
        } catch (const Iex::BaseExc&) {
            throw cannotWrite(name_);
        }
    }

  private:
    std::string name_;
    RasterHeader header_;
    Imf::StdOFStream stream_;
    Imf::OutputFile file_;
};

}  // namespace

std::unique_ptr<RasterWriter> exrWriter(std::ofstream& stream, const std::string& name, const RasterHeader& header,
                                        const ExrOptions& options) {
    try {
        return std::make_unique<ExrWriter>(stream, name, header, options);
    } catch (const Iex::BaseExc&) {
        throw cannotWrite(name);
    }
}

}  // namespace kerato
