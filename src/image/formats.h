// The reader and the writer of each format. A reader throws an InputError that starts with `name`.
#pragma once

#include <fstream>
#include <memory>

#include "image/raster.h"

namespace kerato {

/// The key of a file's own copy of its description.
inline constexpr const char* descriptionKey = "kerato";

/// All are lossless.
enum class Compression : unsigned char { none, zip, piz };

inline constexpr std::array<std::string_view, 3> compressionNames{"none", "zip", "piz"};

struct ExrOptions {
    Compression compression = Compression::none;
    int threads = 1;
    std::size_t bufferBytes = 0;  ///< about how much it may keep of rows that wait to be compressed
};

std::unique_ptr<RasterReader> exrReader(std::ifstream& stream, const std::string& name);
std::unique_ptr<RasterReader> ktx2Reader(std::istream& stream, const std::string& name);
std::unique_ptr<RasterReader> ddsReader(std::istream& stream, const std::string& name);
std::unique_ptr<RasterReader> pngReader(std::istream& stream, const std::string& name);

std::unique_ptr<RasterWriter> exrWriter(std::ostream& stream, const RasterHeader& header, const ExrOptions& options);
std::unique_ptr<RasterWriter> ktx2Writer(std::ostream& stream, const RasterHeader& header);
std::unique_ptr<RasterWriter> ddsWriter(std::ostream& stream, const RasterHeader& header);
std::unique_ptr<RasterWriter> pngWriter(std::ostream& stream, const RasterHeader& header);

}  // namespace kerato
