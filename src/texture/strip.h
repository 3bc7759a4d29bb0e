// A run of whole image rows, which is the unit that a bake computes and then writes.
#pragma once

#include <optional>
#include <vector>

#include "image/raster.h"
#include "model/layout.h"

namespace kerato {

/// A box of the table's samples.
struct Box {
    PerAxis corner;
    Shape shape;
};

struct Strip {
    std::size_t firstRow, rows;
    std::vector<Box> boxes;  ///< The texels that they leave out, past the last slice of an atlas, are zero.
};

/// Strips of about `texels` each, from the top of the image down.
std::vector<Strip> cutIntoStrips(const Layout& layout, std::size_t texels);

/// The texels of one strip, a plane for each channel of each output.
class StripBuffer {
  public:
    StripBuffer(const Layout& layout, TexelType type, std::size_t planes)
        : layout_(layout), type_(type), planes_(planes) {}

    void begin(const Strip& strip);

    /// Puts a box's values into a plane. Returns the index of the first that the texel type cannot hold, if any.
    std::optional<std::size_t> put(std::size_t plane, const Box& box, const float* values, int threads);

    const std::byte* plane(std::size_t index) const { return &bytes_[index * planeBytes_]; }
    std::size_t planeBytes() const { return planeBytes_; }

  private:
    Layout layout_;
    TexelType type_;
    std::size_t planes_, planeBytes_ = 0, firstTexel_ = 0;
    std::vector<std::byte> bytes_;
};

}  // namespace kerato
