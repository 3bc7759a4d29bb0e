// What KTX2 and DDS share: a header of little-endian words, and then plain rows of texels.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>

#include "image/raster.h"

namespace kerato {

/// A layout of one texel, by its number in each API. A 0 means that the API lacks it.
struct PackedFormat {
    std::size_t channels;
    TexelType type;
    std::uint32_t vulkan, dxgi, direct3d9;
    Transfer transfer = Transfer::linear;
};

/// The one that a GPU can filter: three channels are stored as four.
const PackedFormat& packedFormatFor(const RasterHeader& header);

/// Null if kerato does not read it.
const PackedFormat* findPackedFormat(std::uint32_t PackedFormat::* api, std::uint32_t number);

void appendWords(std::string& bytes, std::initializer_list<std::uint64_t> words);

/// Reads parts of a file that may be cut short, or lie about where they are.
class BinaryInput {
  public:
    BinaryInput(std::istream& stream, std::string name);

    const std::string& name() const { return name_; }

    /// Throws an InputError unless the file has these bytes.
    void require(std::uint64_t offset, std::uint64_t count) const;
    std::string bytesAt(std::uint64_t offset, std::uint64_t count);
    std::uint32_t wordAt(std::uint64_t offset);

  private:
    std::istream& stream_;
    std::string name_;
    std::uint64_t size_;
};

/// Of the texels at this offset. It checks the header against the limits and the file's length.
std::unique_ptr<RasterReader> packedReader(BinaryInput input, const RasterHeader& header, std::uint64_t offset);

/// Of the texels that follow whatever has been written. A failure leaves the stream failed.
std::unique_ptr<RasterWriter> packedWriter(std::ostream& stream, const RasterHeader& header);

}  // namespace kerato
