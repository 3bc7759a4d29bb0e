// One-part scanline OpenEXR, which every engine that reads EXR takes.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>
#include <ImfThreading.h>
#include <ImfVersion.h>

#include "image/formats.h"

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
    const std::size_t perThread = header.width * header.channels * sizeof(float) * 2 * 32 * 3;
    const auto usable = static_cast<int>(std::min<std::size_t>(options.threads, options.bufferBytes / perThread));
    if (usable > Imf::globalThreadCount()) Imf::setGlobalThreadCount(usable);
    return usable;
}

/// With no compression each row's place is known beforehand, and OpenEXR's work for a short row costs more than its
/// bytes.
class PlainWriter final : public RasterWriter {
  public:
    PlainWriter(std::ostream& stream, const RasterHeader& header)
        : stream_(stream), channels_(header.channels), rowBytes_(header.width * bytesOf(header.type)) {
        Imf::StdOSStream attributes;
        headerFor(header, Compression::none).writeTo(attributes);
        put(std::array{Imf::MAGIC, Imf::EXR_VERSION});
        stream << attributes.str();
        const std::uint64_t first = sizeof(Words) + attributes.str().size() + header.height * sizeof first;
        for (std::uint64_t row = 0; row < header.height && stream; ++row)
            put(first + row * (sizeof(Words) + channels_ * rowBytes_));
    }

    /// A row is its number, its size, and its channels in the alphabet's order.
    void write(const std::byte* planes, std::size_t planeBytes, std::size_t rows) override {
        for (std::size_t row = 0; row < rows && stream_; ++row) {
            put(Words{nextRow_++, static_cast<std::int32_t>(channels_ * rowBytes_)});
            for (std::size_t c = channels_; c-- > 0;)
                put(planes + c * planeBytes + row * rowBytes_, static_cast<std::streamsize>(rowBytes_));
        }
    }

  private:
    using Words = std::array<std::int32_t, 2>;

    template <class Value>
    void put(const Value& value) {
        put(&value, sizeof value);
    }

    void put(const void* bytes, std::streamsize count) {
        if (stream_.rdbuf()->sputn(static_cast<const char*>(bytes), count) < count) stream_.setstate(std::ios::badbit);
    }

    std::ostream& stream_;
    std::size_t channels_, rowBytes_;
    std::int32_t nextRow_ = 0;
};

/// A failure stays in the stream, for its owner to find.
class ExrStream final : public Imf::OStream {
  public:
    explicit ExrStream(std::ostream& stream) : OStream(""), stream_(stream) {}
    void write(const char* bytes, int count) override { stream_.write(bytes, count); }
    std::uint64_t tellp() override { return stream_.tellp(); }
    void seekp(std::uint64_t position) override { stream_.seekp(static_cast<std::streamoff>(position)); }

  private:
    std::ostream& stream_;
};

class CompressingWriter final : public RasterWriter {
  public:
    CompressingWriter(std::ostream& stream, const RasterHeader& header, const ExrOptions& options)
        : header_(header),
          stream_(stream),
          file_(stream_, headerFor(header, options.compression), compressingThreads(header, options)) {}

    void write(const std::byte* planes, std::size_t planeBytes, std::size_t rows) override {
        const Imath::V2i origin(0, file_.currentScanLine());
        Imf::FrameBuffer frame;
        for (std::size_t c = 0; c < header_.channels; ++c)
            frame.insert(channelNames.at(c),
                         Imf::Slice::Make(pixelType(header_.type), planes + c * planeBytes, origin,
                                          static_cast<std::int64_t>(header_.width), static_cast<std::int64_t>(rows)));
        file_.setFrameBuffer(frame);
        file_.writePixels(static_cast<int>(rows));
    }

  private:
    RasterHeader header_;
    ExrStream stream_;
    Imf::OutputFile file_;
};

}  // namespace

std::unique_ptr<RasterWriter> exrWriter(std::ostream& stream, const RasterHeader& header, const ExrOptions& options) {
    if (options.compression == Compression::none) return std::make_unique<PlainWriter>(stream, header);
    return std::make_unique<CompressingWriter>(stream, header, options);
}

}  // namespace kerato
