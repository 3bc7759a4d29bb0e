#include "files/image.h"

#include <IexBaseExc.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>

#include <future>

#include "files/input_file.h"
#include "model/error.h"
#include "model/texture.h"

namespace kerato {
namespace {

Texture textureIn(Imf::RgbaInputFile& file, const std::string& input, const std::string& path) {
    const Imath::Box2i window = file.dataWindow();
    const int width = window.size().x + 1, height = window.size().y + 1;
    if (std::min(width, height) < 2 || std::max(width, height) > maxImageSide)
        throw InputError("{} is {} by {} texels, but a map has from 2 to {} a side", path, width, height, maxImageSide);
    if ((file.channels() & (Imf::WRITE_R | Imf::WRITE_Y)) == 0) throw InputError("{} has no channel R or Y", path);
    std::vector<Imf::Rgba> pixels(static_cast<std::size_t>(width) * height);
    file.setFrameBuffer(Imf::ComputeBasePointer(pixels.data(), window), 1, width);
    file.readPixels(window.min.y, window.max.y);

    Texture texture{.name = input,
                    .layout = {Shape::along(0, width).with(1, height)},
                    .channels = (file.channels() & (Imf::WRITE_G | Imf::WRITE_C)) != 0 ? 3U : 1U,
                    .isImage = true,
                    .file = std::filesystem::path(path).filename().string()};
    for (const Imf::Rgba& pixel : pixels) {
        const std::array<float, 3> color{pixel.r, pixel.g, pixel.b};
        texture.texels.insert(texture.texels.end(), color.begin(), color.begin() + texture.channels);
    }
    if (!std::all_of(texture.texels.begin(), texture.texels.end(), [](float texel) { return std::isfinite(texel); }))
        throw InputError("{} holds a texel that is not a number up to 65504", path);
    return texture;
}

std::shared_ptr<const Texture> read(const std::string& input, const std::string& path) {
    if (extensionOf(path) != ".exr") throw InputError("{} is {}, but must be an .exr image", input, path);
    std::ifstream stream = openInput(path);
    try {
        Imf::StdIFStream source(stream, path.c_str());
        Imf::RgbaInputFile file(source);
        return std::make_shared<const Texture>(textureIn(file, input, path));
    } catch (const Iex::BaseExc& error) {
        throw InputError("{} is not a whole EXR image: {}", path, error.what());
    }
}

}  // namespace

Image imageAt(const std::string& input, const std::string& path) {
    return {path, [texture = std::async(std::launch::deferred, read, input, path).share()] { return texture.get(); }};
}

}  // namespace kerato
