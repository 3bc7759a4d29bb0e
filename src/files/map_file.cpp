#include "files/map_file.h"

#include <half.h>

#include <algorithm>
#include <future>

#include "catalog/catalog.h"
#include "files/sidecar.h"
#include "model/error.h"
#include "model/named.h"
#include "model/texture.h"
#include "optics/srgb.h"

namespace kerato {
namespace {

constexpr std::size_t maxImageSide = 8192;

std::shared_ptr<const Texture> read(const std::string& input, const std::string& path) {
    requireImageFormat(path, input);
    ImageFile file(path);
    const RasterHeader& header = file.header();
    if (header.depth > 1) throw InputError("{} is a volume, but {} is a flat image", path, input);
    if (std::min(header.width, header.height) < 2 || std::max(header.width, header.height) > maxImageSide)
        throw InputError("{} is {} by {} texels, but a map has from 2 to {} a side", path, header.width, header.height,
                         maxImageSide);

    // Paint programs tag every PNG as sRGB, a normal map too, so only a picture in color is decoded.
    const std::vector<Input> inputs = allInputs();
    const bool isSrgb =
        header.transfer != Transfer::linear && requireNamed(inputs, "input", input).channels != Channels::one;
    const Texture stored{
        .name = {}, .layout = {}, .channels = header.channels, .ranges = rangesOf(file, header.channels)};
    Texture texture{.name = input,
                    .layout = {Shape::along(0, header.width).with(1, header.height)},
                    .channels = header.channels == 1 ? 1U : 3U,
                    .isImage = true};
    // A shader takes linear values, so it can use the file only if that holds them.
    if (!isSrgb && stored.ranges.empty()) texture.file = std::filesystem::path(path).filename().string();

    const std::vector<float> texels = file.texels();
    for (std::size_t first = 0; first < texels.size(); first += header.channels) {
        for (std::size_t c = 0; c < texture.channels; ++c) {
            const double value = c < header.channels ? decoded<double>(texels[first + c], stored, c) : 0;
            if (std::abs(value) > HALF_MAX)
                throw InputError("{} holds {:.6g}, but a map's values end at 65504", path, value);
            texture.texels.push_back(Imath::half(static_cast<float>(isSrgb ? decodeSrgb(value) : value)));
        }
    }
    return std::make_shared<const Texture>(std::move(texture));
}

}  // namespace

Image imageAt(const std::string& input, const std::string& path) {
    return {path, [texture = std::async(std::launch::deferred, read, input, path).share()] { return texture.get(); }};
}

Setting settingOf(const Input& input, const std::string& text) {
    return input.isImage ? Setting{input.name, imageAt(input.name, text)} : parseSetting(input.name, text);
}

}  // namespace kerato
