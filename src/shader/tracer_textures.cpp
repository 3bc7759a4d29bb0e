// A table's lookup, as a GPU's sampler needs it.
#include "shader/tracer.h"

namespace kerato {
namespace {

/// The sampler filters the axes that the texture has. Along the others, two reads are blended.
class Lookup {
  public:
    Lookup(int index, const TextureBinding& binding, const std::vector<Traced>& fractions)
        : index_(index), layout_(binding.texture->layout), isVolume_(binding.slices == Slices::volume) {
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
        return Traced::sample(
            index_, {named("u", centered(0, layout_.width())) + column / columns,
                     named("v", centered(1, layout_.height())) + band / static_cast<double>(layout_.bands())});
    }

    int index_;
    Layout layout_;
    bool isVolume_;
    std::array<Traced, maxTableAxes> along_;
};

}  // namespace

std::vector<Traced> Tracer::lookUp(const std::shared_ptr<const Texture>& texture, const std::vector<Traced>& fractions,
                                   const Read& read) {
    if (options_.slices == Slices::volume && model_.baked && fractions.size() < 3)
        throw InputError("{} has fewer than three axes, so it is no volume", model_.name);
    const Slices usual = texture->file.empty() ? Slices::volume : Slices::flat;
    const auto index =
        static_cast<int>(std::find_if(textures_.begin(), textures_.end(),
                                      [&](const TextureBinding& bound) { return bound.texture == texture; }) -
                         textures_.begin());
    if (index == std::ssize(textures_))
        textures_.push_back({texture, fractions.size() < 3 ? Slices::flat : options_.slices.value_or(usual)});

    // An image is read as engines read it, so that another of any size can take its place.
    const Traced texel =
        named((texture->name + "_texel").c_str(),
              texture->isImage ? Traced::sample(index, fractions) : Lookup(index, textures_[index], fractions).blend());
    const auto last = static_cast<int>(texture->channels) - 1;
    if (read.isColor) return {Traced::channel(texel, 0, std::min(last + 1, 3))};
    std::vector<Traced> channels;
    while (channels.size() < valueCount(*texture, read))
        channels.push_back(Traced::channel(texel, std::min(static_cast<int>(channels.size()), last)));
    return channels;
}

}  // namespace kerato
