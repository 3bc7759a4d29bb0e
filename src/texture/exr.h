// Tables as one-part scanline OpenEXR images, which every engine that reads EXR takes.
#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <span>

#include "texture/description.h"

namespace kerato {

/// All are lossless.
enum class Compression : unsigned char { none, zip, piz };

class ExrWriter {
  public:
    /// It may keep about `bufferBytes` of rows that wait to be compressed.
    ExrWriter(std::ofstream& stream, const std::filesystem::path& path, const TableDescription& description,
              Compression compression, int threads, std::size_t bufferBytes);
    ExrWriter(const ExrWriter&) = delete;
    ExrWriter& operator=(const ExrWriter&) = delete;
    ~ExrWriter();

    /// The next rows. Each channel's texels lie together, `planeBytes` after those of the channel before.
    void write(const std::byte* texels, std::size_t planeBytes, std::size_t rows);

  private:
    struct File;
    std::unique_ptr<File> file_;
};

/// A half-precision texture that belongs to a shader. It has no description, since the shader's header says what it is.
void writeExr(std::ofstream& stream, const std::filesystem::path& path, const Texture& texture);

struct Table {
    TableDescription description;
    std::vector<float> texels;  ///< as in the image, with each texel's channels together
};

/// A table is held whole while it serves as a model.
inline constexpr std::size_t maxLoadedValues = std::size_t{1} << 30;

/// Reads a texture that kerato baked, by the description in it or else by the one beside it.
Table readExr(const std::filesystem::path& path);

/// "n.exr.json" for "n.exr".
std::filesystem::path descriptionPath(std::filesystem::path texture);

}  // namespace kerato
