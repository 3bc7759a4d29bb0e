// PNG, through libpng. One channel is stored as gray and two as RGB, since no engine reads gray with alpha as R and G.
#include <png.h>

#include <algorithm>
#include <csetjmp>

#include "image/formats.h"
#include "model/error.h"

namespace kerato {
namespace {

/// libpng reports an error by a long jump, so a `call` holds nothing that has a destructor.
class ErrorTrap {
  public:
    static void keep(png_structp png, png_const_charp message) {
        static_cast<ErrorTrap*>(png_get_error_ptr(png))->message_ = message;
        png_longjmp(png, 1);
    }

    static void ignore(png_structp /*png*/, png_const_charp /*warning*/) {}

    template <class Call>
    static bool succeeds(png_structp png, const Call& call) {
        if (setjmp(png_jmpbuf(png)) != 0) return false;
        call();
        return true;
    }

    const std::string& message() const { return message_; }

  private:
    std::string message_;
};

struct Reading {
    png_structp png = nullptr;
    png_infop info = nullptr;

    explicit Reading(ErrorTrap& trap)
        : png(png_create_read_struct(PNG_LIBPNG_VER_STRING, &trap, ErrorTrap::keep, ErrorTrap::ignore)),
          info(png_create_info_struct(png)) {
        if (info == nullptr) throw std::bad_alloc();
    }
    Reading(const Reading&) = delete;
    Reading& operator=(const Reading&) = delete;
    ~Reading() { png_destroy_read_struct(&png, &info, nullptr); }
};

class PngReader final : public RasterReader {
  public:
    PngReader(std::istream& stream, std::string name) : name_(std::move(name)) {
        const auto fileBytes = static_cast<std::size_t>(stream.seekg(0, std::ios::end).tellg());
        png_set_read_fn(png_, &stream.seekg(0), [](png_structp png, png_bytep to, std::size_t count) {
            auto& from = *static_cast<std::istream*>(png_get_io_ptr(png));
            if (!from.read(reinterpret_cast<char*>(to), static_cast<std::streamsize>(count)))
                png_error(png, "it is cut short");
        });
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        guard([&] { png_read_info(png_, info_); });
        header_ = {.width = png_get_image_width(png_, info_),
                   .height = png_get_image_height(png_, info_),
                   .channels = png_get_channels(png_, info_),
                   .type = png_get_bit_depth(png_, info_) == 16 ? TexelType::sixteenBits : TexelType::eightBits,
                   .description = description(),
                   .transfer = transfer()};
        checkLimits(header_, name_);
        constexpr std::size_t bestDeflateRatio = 1032;
        if (png_get_rowbytes(png_, info_) * header_.height > bestDeflateRatio * fileBytes)
            throw InputError("{} is cut short: {} bytes cannot hold {} by {} texels", name_, fileBytes, header_.width,
                             header_.height);

        guard([&] {
            png_set_expand(png_);
            png_set_swap(png_);
            if (header_.channels == 2 || png_get_valid(png_, info_, PNG_INFO_tRNS) != 0) png_set_gray_to_rgb(png_);
            png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
        });
        header_.channels = png_get_channels(png_, info_);
        checkLimits(header_, name_);
    }

    std::vector<float> texels() override {
        const std::size_t rowBytes = png_get_rowbytes(png_, info_);
        std::vector<std::byte> packed(rowBytes * header_.height);
        std::vector<png_bytep> rows;
        for (std::size_t y = 0; y < header_.height; ++y)
            rows.push_back(reinterpret_cast<png_bytep>(&packed[y * rowBytes]));
        guard([&] {
            png_read_image(png_, rows.data());
            png_read_end(png_, nullptr);
        });
        std::vector<float> values(header_.values());
        unpack(packed.data(), header_.type, values);
        return values;
    }

  private:
    template <class Call>
    void guard(const Call& call) {
        if (!ErrorTrap::succeeds(png_, call))
            throw InputError("{} is not a whole PNG image: {}", name_, trap_.message());
    }

    std::string description() const {
        png_textp texts = nullptr;
        const int count = png_get_text(png_, info_, &texts, nullptr);
        for (const png_text& text : std::span(texts, count))
            if (std::string_view(text.key) == descriptionKey) return text.text;
        return {};
    }

    Transfer transfer() const {
        png_fixed_point gamma = 0;
        if (png_get_valid(png_, info_, PNG_INFO_sRGB) != 0) return Transfer::srgb;
        if (png_get_gAMA_fixed(png_, info_, &gamma) == 0) return Transfer::unstated;
        return gamma == PNG_GAMMA_LINEAR ? Transfer::linear : Transfer::srgb;
    }

    std::string name_;
    ErrorTrap trap_;
    Reading reading_{trap_};
    png_structp png_ = reading_.png;
    png_infop info_ = reading_.info;
};

class PngWriter final : public RasterWriter {
  public:
    PngWriter(std::ostream& stream, RasterHeader header)
        : stream_(stream),
          header_(std::move(header)),
          channels_(header_.channels == 2 ? 3 : header_.channels),
          png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, &trap_, ErrorTrap::keep, ErrorTrap::ignore)),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) throw std::bad_alloc();
        const auto put = [](png_structp png, png_bytep from, std::size_t count) {
            static_cast<std::ostream*>(png_get_io_ptr(png))
                ->write(reinterpret_cast<char*>(from), static_cast<std::streamsize>(count));
        };
        png_set_write_fn(png_, &stream, put, [](png_structp) {});
        guard([&] { writeHeader(); });
    }

    ~PngWriter() override { png_destroy_write_struct(&png_, &info_); }

    void write(const std::byte* planes, std::size_t planeBytes, std::size_t rows) override {
        const std::size_t planeRowBytes = header_.width * bytesOf(header_.type);
        std::vector<std::byte> row(planeRowBytes * channels_);
        for (std::size_t y = 0; y < rows; ++y) {
            interleave(header_, planes + y * planeRowBytes, planeBytes, header_.width, channels_, row.data());
            guard([&] { png_write_row(png_, reinterpret_cast<png_bytep>(row.data())); });
        }
        rowsWritten_ += rows;
        if (rowsWritten_ == header_.height) guard([&] { png_write_end(png_, nullptr); });
    }

  private:
    template <class Call>
    void guard(const Call& call) {
        if (stream_ && !ErrorTrap::succeeds(png_, call)) stream_.setstate(std::ios::badbit);
    }

    void writeHeader() {
        const int colors = (channels_ > 1 ? PNG_COLOR_MASK_COLOR : 0) | (channels_ == 4 ? PNG_COLOR_MASK_ALPHA : 0);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_set_IHDR(png_, info_, header_.width, header_.height, static_cast<int>(8 * bytesOf(header_.type)), colors,
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        if (header_.transfer == Transfer::linear) png_set_gAMA_fixed(png_, info_, PNG_GAMMA_LINEAR);
        if (header_.transfer == Transfer::srgb) png_set_sRGB(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
        png_text text{};
        text.compression = PNG_ITXT_COMPRESSION_NONE;
        text.key = const_cast<char*>(descriptionKey);  // libpng copies it.
        text.text = header_.description.data();
        if (!header_.description.empty()) png_set_text(png_, info_, &text, 1);
        // Smooth tables and pictures gain next to nothing from trying every filter, or from a longer search.
        png_set_filter(png_, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
        png_set_compression_level(png_, 3);
        png_write_info(png_, info_);
        png_set_swap(png_);
    }

    std::ostream& stream_;
    RasterHeader header_;
    std::size_t channels_, rowsWritten_ = 0;
    ErrorTrap trap_;
    png_structp png_;
    png_infop info_;
};

}  // namespace

std::unique_ptr<RasterReader> pngReader(std::istream& stream, const std::string& name) {
    return std::make_unique<PngReader>(stream, name);
}

std::unique_ptr<RasterWriter> pngWriter(std::ostream& stream, const RasterHeader& header) {
    return std::make_unique<PngWriter>(stream, header);
}

}  // namespace kerato
