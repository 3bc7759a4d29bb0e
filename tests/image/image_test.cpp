// Images as other programs save them, and damaged ones. tests/outside has other programs read kerato's.
#include <ImfRgbaFile.h>
#include <ImfTiledRgbaFile.h>

#include <cstring>

#include "files/map_file.h"
#include "model/texture.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

std::vector<float> ramp(std::size_t count) {
    std::vector<float> values(count);
    for (std::size_t i = 0; i < count; ++i) values[i] = static_cast<float>(i % 256) / 255;
    return values;
}

std::string refusalToRead(const std::string& path) {
    return refusalOf([&] { ImageFile(path).texels(); });
}

void setWord(const std::string& path, std::size_t offset, std::uint32_t word) {
    std::string bytes = readFile(path);
    std::memcpy(&bytes[offset], &word, sizeof word);
    writeFile(path, bytes);
}

TEST(ImageFile, ReadsExrInAnyCompressionInTilesAndWithAnOffsetWindow) {
    const ScratchFolder scratch;
    const Imath::Box2i window({-7, 100}, {32, 169});
    std::vector<Imf::Rgba> pixels;
    std::vector<float> expected;
    for (int i = 0; i < 40 * 70; ++i) {
        const int row = i / 40;
        const Imf::Rgba& pixel =
            pixels.emplace_back(static_cast<float>(i % 40) / 64, static_cast<float>(row) / 128, 0.5f);
        expected.insert(expected.end(), {pixel.r, pixel.g, pixel.b});
    }
    for (int method = 0; method < Imf::NUM_COMPRESSION_METHODS; ++method) {
        Imf::Header header(Imath::Box2i({0, 0}, {9, 9}), window);
        header.compression() = static_cast<Imf::Compression>(method);
        header.lineOrder() = method % 2 == 0 ? Imf::INCREASING_Y : Imf::DECREASING_Y;
        {
            Imf::RgbaOutputFile rows("rows.exr", header, Imf::WRITE_RGB);
            rows.setFrameBuffer(Imf::ComputeBasePointer(pixels.data(), window), 1, 40);
            rows.writePixels(70);
            Imf::TiledRgbaOutputFile tiles("tiles.exr", header, Imf::WRITE_RGB, 16, 24, Imf::ONE_LEVEL);
            tiles.setFrameBuffer(Imf::ComputeBasePointer(pixels.data(), window), 1, 40);
            tiles.writeTiles(0, tiles.numXTiles() - 1, 0, tiles.numYTiles() - 1);
        }
        const bool isLossy = method >= Imf::B44_COMPRESSION;
        for (const char* path : {"rows.exr", "tiles.exr"})
            EXPECT_THAT(ImageFile(path).texels(),
                        ::testing::Pointwise(::testing::FloatNear(isLossy ? 0.02 : 0), expected))
                << path << " " << method;
    }
}

TEST(ImageFile, EveryTruncationIsRefusedByName) {
    const ScratchFolder scratch;
    for (const std::string path : {"t.ktx2", "t.dds", "t.png", "t.exr"}) {
        saveImage(path, {5, 3, 0, 4, path == "t.png" ? TexelType::eightBits : TexelType::half, "about it"}, ramp(60));
        const std::string whole = readFile(path);
        EXPECT_THAT(ImageFile(path).texels(), ::testing::Pointwise(::testing::FloatNear(1e-3), ramp(60)));
        for (std::size_t length = 0; length < whole.size(); ++length) {
            writeFile(path, whole.substr(0, length));
            ASSERT_THAT(refusalToRead(path), HasSubstr(path)) << length;
        }
    }
}

TEST(ImageFile, AHeaderThatLiesIsRefusedBeforeItsTexelsAreRead) {
    const ScratchFolder scratch;
    const auto refusalWith = [](const std::string& path, std::size_t offset, std::uint32_t word) {
        saveImage(path, {4, 4, path == "t.exr" ? 0U : 2U, 4, TexelType::half}, ramp(128));
        setWord(path, path == "t.exr" ? readFile(path).find("dataWindow") + offset : offset, word);
        return refusalOf([&] { ImageFile{path}; });
    };
    EXPECT_THAT(refusalWith("t.ktx2", 20, 60000), HasSubstr("is damaged"));
    EXPECT_THAT(refusalWith("t.ktx2", 28, 0xFFFFFFFF), HasSubstr("the limits are"));
    EXPECT_THAT(refusalWith("t.ktx2", 60, 0x7FFFFFFF), HasSubstr("cut short"));
    EXPECT_THAT(refusalWith("t.ktx2", 84, 1), HasSubstr("cut short"));
    EXPECT_THAT(refusalWith("t.ktx2", 44, 2), HasSubstr("supercompressed"));
    EXPECT_THAT(refusalWith("t.ktx2", 12, 145), HasSubstr("Vulkan format 145"));
    EXPECT_THAT(refusalWith("t.dds", 16, 60000), HasSubstr("cut short"));
    EXPECT_THAT(refusalWith("t.dds", 12, 0xFFFFFFFF), HasSubstr("the limits are"));
    EXPECT_THAT(refusalWith("t.dds", 16, 0), HasSubstr("no texels"));
    EXPECT_THAT(refusalWith("t.dds", 140, 6), HasSubstr("array"));
    constexpr std::size_t lastRow = sizeof "dataWindow" + sizeof "box2i" + 16;
    EXPECT_THAT(refusalWith("t.exr", lastRow, 1000000000), HasSubstr("t.exr"));
    EXPECT_THAT(refusalWith("t.exr", lastRow, 1000000), HasSubstr("t.exr"));
}

TEST(Maps, APngOfColorsIsSrgbUnlessItIsTaggedLinearAndOneOfDataNeverIs) {
    const ScratchFolder scratch;
    const auto texelOf = [](const char* input, Transfer transfer) {
        saveImage("m.png", {2, 2, 0, 1, TexelType::sixteenBits, "", transfer}, std::vector(4, 0.5f));
        return imageAt(input, "m.png").read()->texels.front();
    };
    EXPECT_NEAR(texelOf("iris_map", Transfer::unstated), 0.21404, 1e-4);
    EXPECT_NEAR(texelOf("iris_map", Transfer::linear), 0.5, 1e-4);
    EXPECT_NEAR(texelOf("wet_normal_map", Transfer::srgb), 0.5, 1e-4);
}

}  // namespace
}  // namespace kerato::test
