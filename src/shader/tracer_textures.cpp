// A table's lookup, as a GPU's sampler needs it.
#include "shader/tracer.h"

namespace kerato {
namespace {

Traced sampleFlat(int index, const Traced& u, const Traced& v, FirstRow firstRow) {
    return Traced::sample(index, {named("u", u), named("v", firstRow == FirstRow::atZero ? v : 1 - v)});
}

/// The sampler filters the axes that the texture has. Along the others, two reads are blended.
class Lookup {
  public:
    Lookup(int index, const TextureBinding& binding, const std::vector<Traced>& fractions, FirstRow firstRow)
        : index_(index),
          layout_(binding.texture->layout),
          isVolume_(binding.slices == Slices::volume),
          firstRow_(firstRow) {
        constexpr std::array names{"along_x", "along_y", "along_z", "along_w"};
        for (std::size_t axis = 0; axis < fractions.size(); ++axis)
            along_[axis] = named(names[axis], saturate(fractions[axis]));
    }

    /// With the axes above this one at the slice given.
    Traced blend(int axis = maxTableAxes - 1, const Traced& slice = 0) const {
        if (axis < (isVolume_ ? 3 : 2)) return read(slice);
        if (!layout_.shape.varies(axis)) return blend(axis - 1, slice);
        const double last = layout_.shape.size[axis] - 1, stride = axis == 3 ? layout_.shape.size[2] : 1;
        const Traced position = named(axis == 3 ? "w" : "z", last * along_[axis]);
        const Traced below = named(axis == 3 ? "w_below" : "z_below", min(floor(position), last - 1));
        const Traced first = named("slice", slice + stride * below);
        const Traced low = named("low", blend(axis - 1, first));
        const Traced high = named("high", blend(axis - 1, named("slice", first + stride)));
        return low + named(axis == 3 ? "w_weight" : "z_weight", position - below) * (high - low);
    }

  private:
    /// From the center of the first texel of a slice to that of its last, so that no neighbor bleeds in.
    Traced centered(int axis, std::size_t extent) const {
        const auto size = static_cast<double>(extent);
        return (layout_.shape.size[axis] - 1) / size * along_[axis] + 0.5 / size;
    }

    Traced read(const Traced& slice) const {
        const auto slices = static_cast<double>(layout_.slices()), columns = static_cast<double>(layout_.columns);
        if (isVolume_)
            return Traced::sample(
                index_, {named("u", centered(0, layout_.sliceWidth())), named("v", centered(1, layout_.sliceHeight())),
                         named("depth", centered(2, layout_.slices())) + slice / slices});
        const Traced band = columns == 1 ? slice : named("band", floor((slice + 0.5) / columns));
        const Traced column = columns == 1 ? 0 : slice - columns * band;
        return sampleFlat(index_, centered(0, layout_.width()) + column / columns,
                          centered(1, layout_.height()) + band / static_cast<double>(layout_.bands()), firstRow_);
    }

    int index_;
    Layout layout_;
    bool isVolume_;
    FirstRow firstRow_;
    std::array<Traced, maxTableAxes> along_;
};

}  // namespace

std::vector<Traced> Tracer::lookUp(const std::shared_ptr<const Texture>& texture, const std::vector<Traced>& fractions,
                                   const Read& read) {
    const Slices usual = texture->file.empty() || texture->isVolumeFile ? Slices::volume : Slices::flat;
    const auto index =
        static_cast<int>(std::find_if(textures_.begin(), textures_.end(),
                                      [&](const TextureBinding& bound) { return bound.texture == texture; }) -
                         textures_.begin());
    if (index == std::ssize(textures_))
        textures_.push_back({texture, fractions.size() < 3 ? Slices::flat : options_.slices.value_or(usual)});

    // An image is read as engines read it, so that another of any size can take its place.
    const Traced texel =
        named((texture->name + "_texel").c_str(),
              texture->isImage ? sampleFlat(index, fractions[0], fractions[1], options_.firstRow)
                               : Lookup(index, textures_[index], fractions, options_.firstRow).blend());
    const auto last = static_cast<int>(texture->channels) - 1;
    if (read.isColor) {
        const Traced color = Traced::channel(texel, 0, std::min(last + 1, 3));
        const auto decode = [&](double stored) {
            return Traced(
                Rgb{decoded(stored, *texture, 0), decoded(stored, *texture, 1), decoded(stored, *texture, 2)});
        };
        return {texture->ranges.empty() ? color : decode(0) + (decode(1) - decode(0)) * color};
    }
    std::vector<Traced> channels;
    while (channels.size() < valueCount(*texture, read)) {
        const int channel = std::min(static_cast<int>(channels.size()), last);
        channels.push_back(decoded(Traced::channel(texel, channel), *texture, channel));
    }
    return channels;
}

}  // namespace kerato
