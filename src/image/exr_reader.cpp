// OpenEXR in any compression, in rows or tiles. The image is the data window of the file's first part.
#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>
#include <ImfVersion.h>

#include <algorithm>
#include <map>
#include <utility>

#include "image/formats.h"
#include "model/error.h"
#include "model/text.h"

namespace kerato {
namespace {

/// The file's names for R, G, B and A, as far as it has them. They may be in any letter case and in one layer, and gray
/// may have any name.
std::vector<std::string> colorChannels(const Imf::ChannelList& list, const std::string& file) {
    std::vector<std::string> all;
    std::map<std::string, std::map<std::string, std::string>> layers;
    for (auto channel = list.begin(); channel != list.end(); ++channel) {
        const std::string& name = all.emplace_back(channel.name());
        const std::size_t start = name.rfind('.') + 1;
        layers[name.substr(0, start)][lowerCase(name.substr(start))] = name;
    }
    if (all.size() == 1) return all;
    std::erase_if(layers, [](const auto& layer) { return !layer.second.contains("r") && !layer.second.contains("y"); });
    if (layers.size() != 1 && !layers.contains(""))
        throw InputError("{} has the channels {}, but must have one set of R, G, B and A, or Y", file,
                         fmt::join(all, ", "));

    const auto& layer = layers.begin()->second;
    if (!layer.contains("r")) return {layer.at("y")};
    std::vector<std::string> names;
    for (const char* channel : {"r", "g", "b", "a"}) {
        if (!layer.contains(channel)) break;
        names.push_back(layer.at(channel));
    }
    return names;
}

template <class Call>
auto guarded(const std::string& name, const Call& call) {
    try {
        return call();
    } catch (const Iex::BaseExc& error) {
        throw InputError("{} is not a whole EXR image: {}", name, error.what());
    }
}

/// OpenEXR makes room for each row and for a tile as it opens a file. Its own limits would bind the whole process.
void checkSize(std::ifstream& file, const std::string& name) {
    constexpr unsigned largestTile = 4096;
    Imf::StdIFStream stream(file, name.c_str());
    std::array<int, 2> magicAndVersion{};
    stream.read(reinterpret_cast<char*>(magicAndVersion.data()), sizeof magicAndVersion);
    if (magicAndVersion[0] == Imf::MAGIC) {
        Imf::Header header;
        header.readFrom(stream, magicAndVersion[1]);
        const auto& [low, high] = header.dataWindow();
        const auto side = [](std::int64_t first, std::int64_t last) {
            return static_cast<std::size_t>(std::max<std::int64_t>(last - first + 1, 0));
        };
        checkLimits({side(low.x, high.x), side(low.y, high.y), 0, 1, TexelType::half}, name);
        if (header.hasTileDescription() &&
            std::max(header.tileDescription().xSize, header.tileDescription().ySize) > largestTile)
            throw InputError("{} has tiles of more than {} texels a side", name, largestTile);
    }
    stream.seekg(0);
}

/// OpenEXR 3.4 takes a last row that is cut short, and says nothing.
class WatchedStream final : public Imf::StdIFStream {
  public:
    using StdIFStream::StdIFStream;

    bool read(char* bytes, int count) override {
        const bool wasShort = std::exchange(isShort, true);
        const bool isWhole = StdIFStream::read(bytes, count);  // It may throw instead.
        isShort = wasShort || !isWhole;
        return isWhole;
    }

    bool isShort = false;
};

class ExrReader final : public RasterReader {
  public:
    ExrReader(std::ifstream& stream, const std::string& name)
        : name_(name), stream_(stream, name.c_str()), file_(stream_), window_(file_.header().dataWindow()) {
        const Imf::ChannelList& list = file_.header().channels();
        hasChroma_ = list.findChannel("RY") != nullptr;
        channels_ = colorChannels(list, name);
        const auto* description = file_.header().findTypedAttribute<Imf::StringAttribute>(descriptionKey);
        header_ = {.width = static_cast<std::size_t>(window_.size().x) + 1,
                   .height = static_cast<std::size_t>(window_.size().y) + 1,
                   .channels = hasChroma_ ? 3 : channels_.size(),
                   .type = list[channels_.front()].type == Imf::HALF ? TexelType::half : TexelType::single,
                   .description = description != nullptr ? description->value() : ""};
        checkLimits(header_, name);
        if (!file_.isComplete()) throw InputError("{} is cut short", name);
    }

    /// A band at a time, so that memory grows only with the rows that the file really has.
    std::vector<float> texels() override {
        constexpr int bandRows = 32;
        std::vector<float> values;
        guarded(name_, [&] {
            std::unique_ptr<Imf::RgbaInputFile> colors;
            if (hasChroma_) {
                stream_.seekg(0);
                colors = std::make_unique<Imf::RgbaInputFile>(stream_);
            }
            stream_.isShort = false;  // A header is read in blocks, which may pass the end.
            for (Imath::Box2i band = window_; band.min.y <= window_.max.y; band.min.y += bandRows) {
                band.max.y = std::min(band.min.y + bandRows - 1, window_.max.y);
                if (colors)
                    appendColors(*colors, band, values);
                else
                    appendChannels(band, values);
                if (stream_.isShort) throw InputError("{} is cut short", name_);
            }
        });
        return values;
    }

  private:
    void appendChannels(const Imath::Box2i& band, std::vector<float>& values) {
        const std::size_t first = values.size(), texelBytes = header_.channels * sizeof(float);
        values.resize(first + header_.width * header_.channels * (band.size().y + 1));
        Imf::FrameBuffer frame;
        for (std::size_t c = 0; c < channels_.size(); ++c)
            frame.insert(channels_[c], Imf::Slice::Make(Imf::FLOAT, &values[first + c], band, texelBytes,
                                                        header_.width * texelBytes));
        file_.setFrameBuffer(frame);
        file_.readPixels(band.min.y, band.max.y);
    }

    /// Only this interface of OpenEXR turns luminance and chroma into colors.
    void appendColors(Imf::RgbaInputFile& file, const Imath::Box2i& band, std::vector<float>& values) const {
        std::vector<Imf::Rgba> pixels(header_.width * (band.size().y + 1));
        file.setFrameBuffer(Imf::ComputeBasePointer(pixels.data(), band), 1, header_.width);
        file.readPixels(band.min.y, band.max.y);
        for (const Imf::Rgba& pixel : pixels) values.insert(values.end(), {pixel.r, pixel.g, pixel.b});
    }

    std::string name_;
    WatchedStream stream_;
    Imf::InputFile file_;
    Imath::Box2i window_;
    std::vector<std::string> channels_;
    bool hasChroma_;
};

}  // namespace

std::unique_ptr<RasterReader> exrReader(std::ifstream& stream, const std::string& name) {
    return guarded(name, [&] {
        checkSize(stream, name);
        return std::make_unique<ExrReader>(stream, name);
    });
}

}  // namespace kerato
