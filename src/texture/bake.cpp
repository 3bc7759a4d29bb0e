#include "texture/bake.h"

#include <fmt/format.h>

#include <bit>
#include <future>

#include "files/sidecar.h"
#include "texture/description_file.h"
#include "texture/tabulation.h"

namespace kerato {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t compressorBytes = std::size_t{128} << 20;

void checkDiskSpace(const std::vector<BakedFile>& baked) {
    std::uintmax_t bytes = 0;
    for (const auto& [path, description] : baked) {
        // KTX2 and DDS store three channels as four.
        const std::size_t own = description.channelCount(),
                          stored = imageFormatOf(path) == ImageFormat::exr ? own : std::bit_ceil(own);
        bytes += description.layout().width() * description.layout().height() * stored * bytesOf(description.type);
    }
    std::error_code unknown;
    const fs::path& path = baked.front().path;
    const fs::space_info space = fs::space(fs::absolute(path).parent_path(), unknown);
    if (!unknown && space.capacity > 0 && bytes > space.available)
        throw std::runtime_error(fmt::format("cannot write {}: it takes {} MB, and {} MB are free", path.string(),
                                             bytes / 1000000, space.available / 1000000));
}

void stream(Device& device, const TableDescription& table, OutputFiles& files, const std::vector<BakedFile>& baked,
            Compression compression, const Progress& progress) {
    std::vector<std::unique_ptr<RasterWriter>> writers;
    for (const auto& [path, description] : baked)
        writers.push_back(openImage(files, path, rasterOf(description),
                                    {compression, device.hostThreads(), compressorBytes / baked.size()}));
    if (compression == Compression::none) checkDiskSpace(baked);

    // One strip is written while the next is computed.
    const Layout layout = table.layout();
    const Samples samples = table.samples();
    const std::size_t channels = baked.front().description.channelCount(), planes = baked.size() * channels;
    std::array buffers{StripBuffer(layout, table.type, planes), StripBuffer(layout, table.type, planes)};
    std::future<void> writing = std::async(std::launch::deferred, [] {});
    std::size_t turn = 0;
    for (const Strip& strip : cutIntoStrips(layout, valuesPerStrip / planes)) {
        StripBuffer& buffer = buffers[turn++ % 2];
        fillStrip(buffer, strip, table, samples, device);
        writing.get();
        writing = std::async(std::launch::async, [&writers, &buffer, channels, rows = strip.rows] {
            std::size_t first = 0;
            for (const auto& writer : writers)
                writer->write(buffer.plane(std::exchange(first, first + channels)), buffer.planeBytes(), rows);
        });
        if (progress) progress(static_cast<double>(strip.firstRow + strip.rows) / static_cast<double>(layout.height()));
    }
    writing.get();
}

}  // namespace

std::vector<BakedFile> bake(Device& device, const TableDescription& table, OutputFiles& files, const fs::path& path,
                            Compression compression, const Progress& progress) {
    std::vector<BakedFile> baked;
    const std::vector<TableDescription> parts = table.byFile();
    for (const TableDescription& part : parts)
        baked.push_back({parts.size() == 1
                             ? path
                             : fs::path(path).replace_extension(part.outputs.front() + path.extension().string()),
                         part});

    if (isNormalized(table.type)) {
        // Its scale is known only once every texel is.
        for (auto& [file, description] : baked) {
            const Texture texture = tabulate(device, description, progress);
            writeImage(files, file, rasterOf(description), texture.texels);
        }
    } else {
        stream(device, table, files, baked, compression, progress);
    }
    for (const auto& [file, description] : baked) files.write(descriptionPath(file), toText(description));
    return baked;
}

}  // namespace kerato
