// KTX 2.0 without compression, as in the Khronos specification. Of a file with mipmaps, the largest level is read.
#include <algorithm>

#include "image/formats.h"
#include "image/packed_texels.h"
#include "model/error.h"

namespace kerato {
namespace {

constexpr std::string_view identifier = "\xABKTX 20\xBB\r\n\x1A\n";

/// Where the header's words are. The index of levels follows it.
enum Offset : unsigned char {
    formatAt = 12,
    widthAt = 20,
    heightAt = 24,
    depthAt = 28,
    layersAt = 32,
    facesAt = 36,
    supercompressionAt = 44,
    keysAt = 56,
    keysLengthAt = 60,
    levelAt = 80,
    levelLengthAt = 88,
    endOfOneLevel = 104
};

void padTo(std::string& bytes, std::size_t multiple) {
    bytes.resize((bytes.size() + multiple - 1) / multiple * multiple);
}

/// The Khronos Data Format's basic block, which is what says that the values are linear.
std::string formatDescriptor(const PackedFormat& format) {
    constexpr std::uint32_t version = 2, rgbModel = 1, bt709 = 1, linear = 1, signedFloat = 0xC0, alpha = 15;
    constexpr std::uint32_t minusOne = 0xBF800000, one = 0x3F800000;
    const std::size_t bits = 8 * bytesOf(format.type), blockBytes = 24 + 16 * format.channels;
    std::string bytes;
    appendWords(bytes, {4 + blockBytes, 0, version | blockBytes << 16, rgbModel | bt709 << 8 | linear << 16, 0,
                        format.channels * bytesOf(format.type), 0});
    for (std::size_t c = 0; c < format.channels; ++c)
        appendWords(bytes,
                    {c * bits | (bits - 1) << 16 | (signedFloat | (c == 3 ? alpha : c)) << 24, 0, minusOne, one});
    return bytes;
}

/// In the order of their keys, as they must be.
std::string keysAndValues(const RasterHeader& header) {
    std::string bytes;
    const auto add = [&](const std::string& key, const std::string& value) {
        appendWords(bytes, {key.size() + value.size() + 2});
        bytes += key + '\0' + value + '\0';
        padTo(bytes, 4);
    };
    add("KTXorientation", header.depth > 0 ? "rdi" : "rd");
    add("KTXwriter", "kerato");
    if (!header.description.empty()) add(descriptionKey, header.description);
    return bytes;
}

std::string descriptionIn(BinaryInput& input) {
    constexpr std::uint64_t longest = 1 << 20;
    const std::string key = std::string(descriptionKey) + '\0';
    const std::uint64_t first = input.wordAt(keysAt), length = input.wordAt(keysLengthAt);
    input.require(first, length);
    for (std::uint64_t at = first; at + 4 <= first + std::min(length, longest);) {
        const std::uint64_t size = input.wordAt(at);
        if (size > first + length - at - 4)
            throw InputError("{} is damaged: a key runs past the end of the keys", input.name());
        if (size > key.size() && size <= longest && input.bytesAt(at + 4, key.size()) == key)
            return input.bytesAt(at + 4 + key.size(), size - key.size() - 1);
        at += 4 + (size + 3) / 4 * 4;
    }
    return {};
}

}  // namespace

std::unique_ptr<RasterReader> ktx2Reader(std::istream& stream, const std::string& name) {
    BinaryInput input(stream, name);
    if (input.bytesAt(0, identifier.size()) != identifier) throw InputError("{} is not a KTX2 file", name);
    if (input.wordAt(supercompressionAt) != 0)
        throw InputError("{} is supercompressed; save it without Zstandard, zlib or Basis", name);
    const PackedFormat* format = findPackedFormat(&PackedFormat::vulkan, input.wordAt(formatAt));
    if (format == nullptr)
        throw InputError("{} has the Vulkan format {}, but must hold plain half, float, 8-bit or 16-bit channels", name,
                         input.wordAt(formatAt));
    if (input.wordAt(layersAt) > 1 || input.wordAt(facesAt) != 1)
        throw InputError("{} is an array or a cube map, but must be one image or one volume", name);

    const RasterHeader header{.width = input.wordAt(widthAt),
                              .height = std::max(input.wordAt(heightAt), 1U),
                              .depth = input.wordAt(depthAt),
                              .channels = format->channels,
                              .type = format->type,
                              .description = descriptionIn(input),
                              .transfer = format->transfer};
    const auto longAt = [&](std::uint64_t at) { return input.wordAt(at) | std::uint64_t{input.wordAt(at + 4)} << 32; };
    checkLimits(header, name);
    if (const std::uint64_t bytes = header.values() * bytesOf(header.type); longAt(levelLengthAt) != bytes)
        throw InputError("{} is damaged: its texels take {} bytes, but its index gives them {}", name, bytes,
                         longAt(levelLengthAt));
    const std::uint64_t offset = longAt(levelAt);
    if (offset < endOfOneLevel) throw InputError("{} is damaged: its texels would lie inside its header", name);
    return packedReader(std::move(input), header, offset);
}

std::unique_ptr<RasterWriter> ktx2Writer(std::ostream& stream, const RasterHeader& header) {
    const PackedFormat& format = packedFormatFor(header);
    const std::string descriptor = formatDescriptor(format), keys = keysAndValues(header);
    const std::size_t texelBytes = format.channels * bytesOf(format.type),
                      alignment = std::max<std::size_t>(texelBytes, 4);
    const std::uint64_t keysStart = endOfOneLevel + descriptor.size();
    const std::uint64_t start = (keysStart + keys.size() + alignment - 1) / alignment * alignment;
    const std::uint64_t length = header.width * header.rows() * texelBytes;

    std::string bytes(identifier);
    constexpr int noLayers = 0, oneFace = 1, oneLevel = 1, uncompressed = 0;
    appendWords(bytes, {format.vulkan, bytesOf(format.type), header.width, header.height, header.depth, noLayers,
                        oneFace, oneLevel, uncompressed});
    appendWords(bytes, {endOfOneLevel, descriptor.size(), keysStart, keys.size(), 0, 0, 0, 0});
    appendWords(bytes, {start, 0, length, length >> 32, length, length >> 32});
    bytes += descriptor + keys;
    padTo(bytes, alignment);
    stream << bytes;
    return packedWriter(stream, header);
}

}  // namespace kerato
