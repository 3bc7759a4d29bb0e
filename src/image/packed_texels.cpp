#include "image/packed_texels.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <istream>
#include <ostream>

#include "model/error.h"

namespace kerato {
namespace {

static_assert(std::endian::native == std::endian::little, "texels are written as they lie in memory");

using enum TexelType;

constexpr std::array<PackedFormat, 18> formats{{{1, half, 76, 54, 111},
                                                {2, half, 83, 34, 112},
                                                {3, half, 90, 0, 0},
                                                {4, half, 97, 10, 113},
                                                {1, single, 100, 41, 114},
                                                {2, single, 103, 16, 115},
                                                {3, single, 106, 6, 0},
                                                {4, single, 109, 2, 116},
                                                {1, eightBits, 9, 61, 0},
                                                {2, eightBits, 16, 49, 0},
                                                {3, eightBits, 23, 0, 0},
                                                {4, eightBits, 37, 28, 0},
                                                {3, eightBits, 29, 0, 0, Transfer::srgb},
                                                {4, eightBits, 43, 29, 0, Transfer::srgb},
                                                {1, sixteenBits, 70, 56, 0},
                                                {2, sixteenBits, 77, 35, 0},
                                                {3, sixteenBits, 84, 0, 0},
                                                {4, sixteenBits, 91, 11, 36}}};

class PackedReader final : public RasterReader {
  public:
    PackedReader(BinaryInput input, const RasterHeader& header, std::uint64_t offset)
        : input_(std::move(input)), offset_(offset) {
        header_ = header;
        checkLimits(header, input_.name());
        input_.require(offset, header.values() * bytesOf(header.type));
    }

    std::vector<float> texels() override {
        constexpr std::size_t run = 1 << 18;
        std::vector<float> values(header_.values());
        const std::size_t bytes = bytesOf(header_.type);
        for (std::size_t first = 0; first < values.size(); first += run) {
            const std::size_t count = std::min(run, values.size() - first);
            const std::string packed = input_.bytesAt(offset_ + first * bytes, count * bytes);
            unpack(reinterpret_cast<const std::byte*>(packed.data()), header_.type, {&values[first], count});
        }
        return values;
    }

  private:
    BinaryInput input_;
    std::uint64_t offset_;
};

class PackedWriter final : public RasterWriter {
  public:
    PackedWriter(std::ostream& stream, RasterHeader header) : stream_(stream), header_(std::move(header)) {}

    void write(const std::byte* planes, std::size_t planeBytes, std::size_t rows) override {
        constexpr std::size_t run = 1 << 14;  // It stays in the cache until it is written.
        const std::size_t texels = rows * header_.width, bytes = bytesOf(header_.type);
        const std::size_t channels = packedFormatFor(header_).channels;
        std::vector<std::byte> packed(std::min(run, texels) * channels * bytes);
        for (std::size_t first = 0; first < texels; first += run) {
            const std::size_t count = std::min(run, texels - first);
            interleave(header_, planes + first * bytes, planeBytes, count, channels, packed.data());
            stream_.write(reinterpret_cast<const char*>(packed.data()),
                          static_cast<std::streamsize>(count * channels * bytes));
        }
    }

  private:
    std::ostream& stream_;
    RasterHeader header_;
};

}  // namespace

const PackedFormat& packedFormatFor(const RasterHeader& header) {
    return *std::find_if(formats.begin(), formats.end(), [&](const PackedFormat& format) {
        return format.type == header.type && format.channels == std::bit_ceil(header.channels);
    });
}

const PackedFormat* findPackedFormat(std::uint32_t PackedFormat::* api, std::uint32_t number) {
    for (const PackedFormat& format : formats)
        if (number != 0 && format.*api == number) return &format;
    return nullptr;
}

void appendWords(std::string& bytes, std::initializer_list<std::uint64_t> words) {
    for (const std::uint64_t word : words)
        for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
}

BinaryInput::BinaryInput(std::istream& stream, std::string name)
    : stream_(stream),
      name_(std::move(name)),
      size_(std::max<std::streamoff>(stream.seekg(0, std::ios::end).tellg(), 0)) {}

void BinaryInput::require(std::uint64_t offset, std::uint64_t count) const {
    if (offset > size_ || count > size_ - offset)
        throw InputError("{} is cut short: it has {} bytes, but needs {} from byte {} on", name_, size_, count, offset);
}

std::string BinaryInput::bytesAt(std::uint64_t offset, std::uint64_t count) {
    require(offset, count);
    std::string bytes(count, '\0');
    if (!stream_.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes)))
        throw InputError("cannot read {} at byte {}", name_, offset);
    return bytes;
}

std::uint32_t BinaryInput::wordAt(std::uint64_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytesAt(offset, sizeof word).data(), sizeof word);
    return word;
}

std::unique_ptr<RasterReader> packedReader(BinaryInput input, const RasterHeader& header, std::uint64_t offset) {
    return std::make_unique<PackedReader>(std::move(input), header, offset);
}

std::unique_ptr<RasterWriter> packedWriter(std::ostream& stream, const RasterHeader& header) {
    return std::make_unique<PackedWriter>(stream, header);
}

}  // namespace kerato
