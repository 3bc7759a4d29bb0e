#include "model/texture.h"

#include <algorithm>

namespace kerato {
namespace {

class Sampler {
  public:
    explicit Sampler(const Texture& texture)
        : texels_(texture.texels.data()),
          layout_(texture.layout),
          channels_(texture.channels),
          sliceStarts_(layout_.slices()) {
        for (std::size_t slice = 0; slice < sliceStarts_.size(); ++slice)
            sliceStarts_[slice] = layout_.rowStart(0, slice);
    }

    /// Every channel, at coordinates in texels.
    std::array<double, 4> operator()(const std::array<double, maxTableAxes>& at) const {
        std::array<std::size_t, maxTableAxes> cell{};
        std::array<double, maxTableAxes> within{};
        for (int axis = 0; axis < maxTableAxes; ++axis) {
            if (!layout_.shape.varies(axis)) continue;
            cell[axis] = std::min<std::size_t>(static_cast<std::uint32_t>(at[axis]), layout_.shape.size[axis] - 2);
            within[axis] = at[axis] - static_cast<double>(cell[axis]);
        }
        const auto corners = [&](int axis) { return layout_.shape.varies(axis) ? 2U : 1U; };
        const auto weight = [&](int axis, unsigned corner) { return corner == 0 ? 1 - within[axis] : within[axis]; };

        std::array<double, 4> sums{};
        for (unsigned w = 0; w < corners(3); ++w) {
            for (unsigned z = 0; z < corners(2); ++z) {
                const std::size_t slice = sliceStarts_[cell[2] + z + (cell[3] + w) * layout_.shape.size[2]];
                for (unsigned y = 0; y < corners(1); ++y) {
                    const float* left = texels_ + (slice + (cell[1] + y) * layout_.width() + cell[0]) * channels_;
                    const double share = weight(1, y) * weight(2, z) * weight(3, w);
                    for (std::size_t c = 0; c < channels_; ++c)
                        sums[c] += share * (weight(0, 0) * left[c] + weight(0, 1) * left[channels_ + c]);
                }
            }
        }
        return sums;
    }

  private:
    const float* texels_;
    Layout layout_;
    std::size_t channels_;
    std::vector<std::size_t> sliceStarts_;
};

template <class Real>
Fields lookUpAs(Job& job, const Texture& texture, const std::vector<Column>& coordinates, const Read& read) {
    std::array<PerAxis, maxTableAxes> strides{};
    Shape shape = Shape::along(channelAxis, read.isColor ? 3 : 1);
    for (std::size_t axis = 0; axis < coordinates.size(); ++axis) {
        strides[axis] = coordinates[axis].shape().strides();
        shape = shape | coordinates[axis].shape();
    }

    const Sampler sample(texture);
    const std::size_t count = shape.count(), outputs = valueCount(texture, read), run = 1024;
    std::vector<Real> values(outputs * count);
#pragma omp parallel for num_threads(job.device().hostThreads()) if (count > run)
    for (std::size_t first = 0; first < count; first += run) {
        PerAxis position = shape.position(static_cast<std::uint32_t>(first));
        for (std::size_t i = first; i < std::min(first + run, count); ++i, shape.advance(position)) {
            std::array<double, maxTableAxes> at{};
            for (std::size_t axis = 0; axis < coordinates.size(); ++axis)
                at[axis] = coordinates[axis].values()[offsetOf(position, strides[axis])];
            const std::array<double, 4> channels = sample(at);
            for (std::size_t output = 0; output < outputs; ++output) {
                const auto c =
                    std::min<std::size_t>(read.isColor ? position[channelAxis] : output, texture.channels - 1);
                values[output * count + i] = static_cast<Real>(decoded(channels[c], texture, c));
            }
        }
    }

    Fields fields;
    for (std::size_t output = 0; output < outputs; ++output) {
        fields.push_back(job.allocate(shape));
        job.device().upload(fields.back().data, &values[output * count], count * sizeof(Real));
    }
    return fields;
}

}  // namespace

Fields lookUp(Job& job, const Texture& texture, const std::vector<Column>& fractions, const Read& read) {
    std::vector<Column> coordinates;
    for (const Column& fraction : fractions) {
        const auto inTexels = [&, last = texture.layout.shape.size[coordinates.size()] - 1.0](double x) {
            const double texels = min(max(texture.isImage ? x * (last + 1) - 0.5 : x * last, 0.0), last);
            return read.weights == Weights::exact ? texels : std::round(texels * 256) / 256;
        };
        coordinates.push_back(map(inTexels, fraction));
    }
    return job.precision() == Precision::single ? lookUpAs<float>(job, texture, coordinates, read)
                                                : lookUpAs<double>(job, texture, coordinates, read);
}

}  // namespace kerato
