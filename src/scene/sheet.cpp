#include "scene/sheet.h"

#include <sstream>

#include "optics/srgb.h"

namespace kerato::scene {
namespace {

/// Nearly linear through the midtones, with a shoulder that never quite reaches white.
double toneMapped(double radiance) {
    return encodeSrgb(radiance / std::cbrt(1 + radiance * sqr(radiance)));
}

}  // namespace

double differenceOf(const Rendering& picture, const Rendering& first) {
    double difference = 0, light = 0;
    for (std::size_t i = 0; i < first.pixels.size(); ++i) {
        difference += std::abs(picture.pixels[i] - first.pixels[i]);
        light += first.pixels[i] != backdrop ? first.pixels[i] : 0;
    }
    return difference > 0 ? difference / std::max(light, 1e-30) : 0;
}

Sheet::Sheet(const std::vector<Rendering>& pictures)
    : all_(pictures.front().width * pictures.size(), pictures.front().height * (pictures.size() > 1 ? 2 : 1), 0),
      pictureValues_(pictures.front().pixels.size() * pictures.size()) {
    const Rendering& first = pictures.front();
    const std::size_t row = 3 * first.width;
#pragma omp parallel for
    for (std::size_t y = 0; y < first.height; ++y) {
        for (std::size_t m = 0; m < pictures.size(); ++m) {
            for (std::size_t from = y * row, to = (y * pictures.size() + m) * row; from < (y + 1) * row; ++from, ++to) {
                all_.pixels[to] = pictures[m].pixels[from];
                if (m > 0) all_.pixels[pictureValues_ + to] = pictures[m].pixels[from] - first.pixels[from];
            }
        }
    }
}

void Sheet::writeExr(OutputFiles& files, const std::filesystem::path& path, double exposure) const {
    std::vector<float> exposed = all_.pixels;
    for (float& value : exposed) value *= static_cast<float>(exposure);
    writeImage(files, path, {all_.width, all_.height, 0, 3, TexelType::single}, exposed);
}

std::string Sheet::png(double exposure) const {
    std::vector<float> shown(all_.pixels.size());
    const auto behind = static_cast<float>(toneMapped(exposure * backdrop));
#pragma omp parallel for schedule(dynamic, 1 << 14)
    for (std::size_t i = 0; i < shown.size(); ++i) {
        const float value = all_.pixels[i];
        if (i < pictureValues_ && value == backdrop)
            shown[i] = behind;
        else if (value != 0)
            shown[i] =
                static_cast<float>(toneMapped(exposure * std::abs(value) * (i < pictureValues_ ? 1 : differenceGain)));
    }
    std::ostringstream bytes;
    const RasterHeader header{all_.width, all_.height, 0, 3, TexelType::eightBits, {}, Transfer::srgb};
    writeTexels(*pngWriter(bytes, header), header, shown);
    return bytes.str();
}

}  // namespace kerato::scene
