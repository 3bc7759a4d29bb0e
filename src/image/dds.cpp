// DDS without compression, as in Microsoft's reference. It is written with the DX10 header, which names a linear
// format, and read with either header. It has no place for a description.
#include <algorithm>

#include "image/formats.h"
#include "image/packed_texels.h"
#include "model/error.h"

namespace kerato {
namespace {

constexpr std::string_view magic = "DDS ";

/// Where the header's words are. Those from dxgiAt on are the DX10 header's.
enum Offset : unsigned char {
    sizeAt = 4,
    heightAt = 12,
    widthAt = 16,
    depthAt = 24,
    pixelFormatAt = 76,
    pixelFlagsAt = 80,
    codeAt = 84,
    moreCapsAt = 112,
    dxgiAt = 128,
    dimensionAt = 132,
    flagsAt = 136,
    arraySizeAt = 140,
    endOfDx10 = 148
};

constexpr std::uint32_t headerBytes = 124, hasCode = 0x4, dx10Code = 0x30315844;
constexpr std::uint32_t cubeCaps = 0x200, volumeCaps = 0x200000, cubeFlag = 0x4, flatDimension = 3, volumeDimension = 4;

}  // namespace

std::unique_ptr<RasterReader> ddsReader(std::istream& stream, const std::string& name) {
    BinaryInput input(stream, name);
    if (input.bytesAt(0, magic.size()) != magic || input.wordAt(sizeAt) != headerBytes)
        throw InputError("{} is not a DDS file", name);
    const std::uint32_t code = (input.wordAt(pixelFlagsAt) & hasCode) != 0 ? input.wordAt(codeAt) : 0;
    const bool isDx10 = code == dx10Code;
    const PackedFormat* format = isDx10 ? findPackedFormat(&PackedFormat::dxgi, input.wordAt(dxgiAt))
                                        : findPackedFormat(&PackedFormat::direct3d9, code);
    if (format == nullptr)
        throw InputError(
            "{} has {}, but must hold plain half or float channels, or 8-bit or 16-bit ones under a DX10 header", name,
            isDx10 ? fmt::format("the DXGI format {}", input.wordAt(dxgiAt)) : "compressed or masked texels");
    if ((input.wordAt(moreCapsAt) & cubeCaps) != 0 ||
        (isDx10 && ((input.wordAt(flagsAt) & cubeFlag) != 0 || input.wordAt(arraySizeAt) > 1)))
        throw InputError("{} is an array or a cube map, but must be one image or one volume", name);

    const bool isVolume =
        isDx10 ? input.wordAt(dimensionAt) == volumeDimension : (input.wordAt(moreCapsAt) & volumeCaps) != 0;
    const RasterHeader header{.width = input.wordAt(widthAt),
                              .height = input.wordAt(heightAt),
                              .depth = isVolume ? std::max(input.wordAt(depthAt), 1U) : 0,
                              .channels = format->channels,
                              .type = format->type,
                              .transfer = format->transfer};
    return packedReader(std::move(input), header, isDx10 ? endOfDx10 : dxgiAt);
}

std::unique_ptr<RasterWriter> ddsWriter(std::ostream& stream, const RasterHeader& header) {
    constexpr std::uint32_t hasSizePitchAndFormat = 0x100F, hasDepth = 0x800000, pixelFormatBytes = 32;
    constexpr std::uint32_t textureCaps = 0x1000, complexCaps = 0x8, oneLevel = 1, oneImage = 1, alphaIsData = 4;
    const PackedFormat& format = packedFormatFor(header);
    const bool isVolume = header.depth > 0;

    std::string bytes(magic);
    appendWords(bytes, {headerBytes, hasSizePitchAndFormat | (isVolume ? hasDepth : 0), header.height, header.width,
                        header.width * format.channels * bytesOf(format.type), header.depth, oneLevel});
    bytes.resize(pixelFormatAt);
    appendWords(bytes, {pixelFormatBytes, hasCode, dx10Code, 0, 0, 0, 0, 0});
    appendWords(bytes, {textureCaps | (isVolume ? complexCaps : 0), isVolume ? volumeCaps : 0, 0, 0, 0});
    appendWords(bytes, {format.dxgi, isVolume ? volumeDimension : flatDimension, 0, oneImage, alphaIsData});
    stream << bytes;
    return packedWriter(stream, header);
}

}  // namespace kerato
