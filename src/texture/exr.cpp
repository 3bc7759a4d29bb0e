#include "texture/exr.h"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>
#include <ImfThreading.h>

#include "files/input_file.h"
#include "files/output_files.h"
#include "model/error.h"

namespace kerato {
namespace {

constexpr const char* descriptionAttribute = "kerato";

Imf::PixelType pixelType(TexelType type) {
    return type == TexelType::half ? Imf::HALF : Imf::FLOAT;
}

Imf::Header headerFor(const TableDescription& description, Compression compression) {
    constexpr std::array methods{Imf::NO_COMPRESSION, Imf::ZIP_COMPRESSION, Imf::PIZ_COMPRESSION};
    const Layout layout = description.layout();
    Imf::Header header(static_cast<int>(layout.width()), static_cast<int>(layout.height()));
    header.compression() = methods.at(static_cast<std::size_t>(compression));
    header.insert(descriptionAttribute, Imf::StringAttribute(toText(description)));
    for (std::size_t c = 0; c < description.channelCount(); ++c)
        header.channels().insert(channelNames.at(c), Imf::Channel(pixelType(description.type)));
    return header;
}

/// OpenEXR keeps two buffers for each thread, and each holds up to 32 rows three times over.
int compressingThreads(const TableDescription& description, Compression compression, int threads,
                       std::size_t bufferBytes) {
    if (compression == Compression::none) return 0;
    const std::size_t perThread =
        description.layout().width() * description.channelCount() * sizeof(float) * 2 * 32 * 3;
    const auto usable = static_cast<int>(std::min<std::size_t>(threads, bufferBytes / perThread));
    if (usable > Imf::globalThreadCount()) Imf::setGlobalThreadCount(usable);
    return usable;
}

TableDescription describe(const std::filesystem::path& path, const Imf::Header& header) {
    if (const auto* attribute = header.findTypedAttribute<Imf::StringAttribute>(descriptionAttribute))
        return parseDescription(path.string(), attribute->value());
    const std::filesystem::path beside = descriptionPath(path);
    if (!std::filesystem::exists(beside))
        throw InputError("{} does not say what it holds, and there is no {} beside it", path.string(),
                         beside.filename().string());
    return parseDescription(beside.string(), readSmallFile(beside));
}

Table readTable(const std::filesystem::path& path, Imf::InputFile& file) {
    Table table{describe(path, file.header()), {}};
    const Layout layout = table.description.layout();
    const std::size_t channels = table.description.channelCount(), values = layout.width() * layout.height() * channels;
    const Imath::Box2i window = file.header().dataWindow();
    const std::size_t width = window.size().x + 1, height = window.size().y + 1;
    if (width != layout.width() || height != layout.height())
        throw InputError("{} is {} by {} texels, but its axes need {} by {}", path.string(), width, height,
                         layout.width(), layout.height());
    if (values > maxLoadedValues)
        throw InputError("{} holds {} values, but the limit for reading a table is {}", path.string(), values,
                         maxLoadedValues);
    if (!file.isComplete()) throw InputError("{} is cut short", path.string());

    table.texels.resize(values);
    Imf::FrameBuffer frame;
    for (std::size_t c = 0; c < channels; ++c) {
        if (file.header().channels().findChannel(channelNames.at(c)) == nullptr)
            throw InputError("{} has no channel {}, which should hold {}", path.string(), channelNames.at(c),
                             table.description.channelMeaning(c));
        frame.insert(channelNames.at(c), Imf::Slice::Make(Imf::FLOAT, &table.texels[c], window,
                                                          channels * sizeof(float), width * channels * sizeof(float)));
    }
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y, window.max.y);
    if (!std::all_of(table.texels.begin(), table.texels.end(), [](float texel) { return std::isfinite(texel); }))
        throw InputError("{} holds a texel that is not a finite number", path.string());
    return table;
}

}  // namespace

struct ExrWriter::File {
    File(std::ofstream& out, std::filesystem::path name, const TableDescription& table, Compression compression,
         int threads)
        : path(std::move(name)),
          description(table),
          stream(out, path.string().c_str()),
          image(stream, headerFor(table, compression), threads) {}

    std::filesystem::path path;
    TableDescription description;
    Imf::StdOFStream stream;
    Imf::OutputFile image;
};

ExrWriter::ExrWriter(std::ofstream& stream, const std::filesystem::path& path, const TableDescription& description,
                     Compression compression, int threads, std::size_t bufferBytes) {
    try {
        file_ = std::make_unique<File>(stream, path, description, compression,
                                       compressingThreads(description, compression, threads, bufferBytes));
    } catch (const Iex::BaseExc&) {
        throw cannotWrite(path);
    }
}

ExrWriter::~ExrWriter() = default;

void ExrWriter::write(const std::byte* texels, std::size_t planeBytes, std::size_t rows) {
    const TableDescription& description = file_->description;
    const Imath::V2i origin(0, file_->image.currentScanLine());
    Imf::FrameBuffer frame;
    for (std::size_t c = 0; c < description.channelCount(); ++c)
        frame.insert(channelNames.at(c), Imf::Slice::Make(pixelType(description.type), texels + c * planeBytes, origin,
                                                          static_cast<std::int64_t>(description.layout().width()),
                                                          static_cast<std::int64_t>(rows)));
    try {
        file_->image.setFrameBuffer(frame);
        file_->image.writePixels(static_cast<int>(rows));
    } catch (const Iex::BaseExc&) {
        throw cannotWrite(file_->path);
    }
}

void writeExr(std::ofstream& stream, const std::filesystem::path& path, const Texture& texture) {
    const std::vector<Imath::half> texels(texture.texels.begin(), texture.texels.end());
    Imf::Header header(static_cast<int>(texture.layout.width()), static_cast<int>(texture.layout.height()));
    header.compression() = Imf::NO_COMPRESSION;
    Imf::FrameBuffer frame;
    for (std::size_t c = 0; c < texture.channels; ++c) {
        header.channels().insert(channelNames.at(c), Imf::Channel(Imf::HALF));
        frame.insert(channelNames.at(c), Imf::Slice::Make(Imf::HALF, &texels[c], header.dataWindow(),
                                                          texture.channels * sizeof(Imath::half)));
    }
    try {
        Imf::StdOFStream target(stream, path.string().c_str());
        Imf::OutputFile image(target, header);
        image.setFrameBuffer(frame);
        image.writePixels(static_cast<int>(texture.layout.height()));
    } catch (const Iex::BaseExc&) {
        throw cannotWrite(path);
    }
}

Table readExr(const std::filesystem::path& path) {
    std::ifstream stream = openInput(path);
    try {
        Imf::StdIFStream source(stream, path.string().c_str());
        Imf::InputFile file(source);
        return readTable(path, file);
    } catch (const Iex::BaseExc& error) {
        throw InputError("{} is not a whole EXR image: {}", path.string(), error.what());
    }
}

std::filesystem::path descriptionPath(std::filesystem::path texture) {
    return texture += ".json";
}

}  // namespace kerato
