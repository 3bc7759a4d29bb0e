// Each set of mistakes is a hypothesis: it says where the table's maker really took each texel, and what became of the
// value. All are tried on the same sample of texels, and a mistake is named only if it halves the error.
#include "texture/diagnosis.h"

#include <algorithm>
#include <numeric>

#include "fitting/sampling.h"
#include "model/error.h"
#include "model/named.h"
#include "optics/srgb.h"
#include "texture/tabulation.h"

namespace kerato {
namespace {

constexpr std::size_t probeCount = 512;

/// No mistake can explain less than a good table's own error, and an explanation that leaves this much is none.
constexpr double noise = 2e-4, unexplained = 0.25, closeMatch = 0.03;

enum class Shift : unsigned char { none, otherConvention, back, forward };
enum class Curve : unsigned char { none, encoded, decoded, factor };

struct Hypothesis {
    std::array<std::size_t, maxTableAxes> order{0, 1, 2, 3};  ///< the recipe's axis that lies along each of the file's
    std::array<bool, maxTableAxes> isFlipped{};
    std::array<Shift, maxTableAxes> shifts{};
    double roughnessPower = 1;

    // These change the values alone.
    bool isUpsideDown = false;               ///< the whole image of a table's slices
    std::array<std::size_t, 2> exchanged{};  ///< two channels that have changed places, unless they are the same
    Curve curve = Curve::none;
    double factor = 1;

    double error = std::numeric_limits<double>::infinity();

    bool isShifted() const { return shifts != std::array<Shift, maxTableAxes>{}; }

    double score() const {
        const std::array mistakes{!std::is_sorted(order.begin(), order.end()),
                                  isShifted(),
                                  roughnessPower != 1,
                                  isUpsideDown,
                                  exchanged[1] != 0,
                                  curve != Curve::none};
        const auto count =
            std::count(mistakes.begin(), mistakes.end(), true) + std::count(isFlipped.begin(), isFlipped.end(), true);
        return std::ldexp(error + noise, static_cast<int>(count));
    }
};

bool isRoughness(const TableAxis& axis) {
    return axis.name.find("roughness") != std::string::npos || axis.name.starts_with("beta_");
}

double valueAt(const Texture& texture, const PerAxis& at, std::size_t channel, bool isUpsideDown = false) {
    const Layout& layout = texture.layout;
    const std::size_t texel = layout.rowStart(at[1], at[2] + std::size_t{at[3]} * layout.shape.size[2]) + at[0];
    const std::size_t row = isUpsideDown ? layout.height() - 1 - texel / layout.width() : texel / layout.width();
    return decoded<double>(texture.texels[(row * layout.width() + texel % layout.width()) * texture.channels + channel],
                           texture, channel);
}

std::vector<TexelError> texelErrors(Device& device, const ForeignTable& table) {
    TableDescription exact = table.description;
    exact.type = TexelType::single;
    const Texture truth = tabulate(device, exact);
    const Shape& shape = truth.layout.shape;
    const Samples samples = exact.samples();

    std::vector<TexelError> errors;
    for (std::size_t c = 0; c < truth.channels; ++c) {
        if (exact.isFiller(c)) continue;
        TexelError& error = errors.emplace_back(TexelError{c, exact.channelLabel(c)});
        double light = 0;
        PerAxis at{}, worst{};
        for (std::size_t left = shape.count(); left > 0; --left, shape.advance(at)) {
            const double texel = valueAt(table.texture, at, c), difference = std::abs(texel - valueAt(truth, at, c));
            light += std::abs(valueAt(truth, at, c));
            error.relative += difference;
            error.rms += sqr(difference);
            error.isEmpty &= texel == 0;
            if (difference > error.max) std::tie(error.max, worst) = std::pair(difference, at);
        }
        error.relative /= std::max(light, blackLevel);
        error.rms = std::sqrt(error.rms / static_cast<double>(shape.count()));
        for (const TableAxis& axis : exact.axes) error.worstPoint.push_back({axis.name, samples[axis.name].at(worst)});
    }
    return errors;
}

class Detective {
  public:
    Detective(Device& device, const ForeignTable& table, std::vector<std::size_t> channels)
        : device_(device), table_(table), axes_(table.description.axes), channels_(std::move(channels)) {
        for (std::size_t i = 0; i < probeCount; ++i) {
            PerAxis& at = probes_.emplace_back();
            for (std::size_t axis = 0; axis < axes_.size(); ++axis)
                at[axis] = static_cast<std::uint32_t>(scatteredFraction(i, probeCount, axis, Purpose::testing) *
                                                      axes_[axis].count);
        }
    }

    /// A shift is too slight to hide how the table is turned, so that is settled first.
    Hypothesis likeliest() const {
        std::vector<Hypothesis> turned, shifted;
        Hypothesis h;
        do {
            for (unsigned flips = 0; flips < 1U << axes_.size(); ++flips) {
                for (std::size_t axis = 0; axis < axes_.size(); ++axis) h.isFlipped[axis] = (flips >> axis & 1U) != 0;
                addWithEachRoughness(h, turned);
            }
        } while (std::next_permutation(h.order.begin(), h.order.begin() + std::ssize(axes_)));

        h = bestOf(turned);
        for (unsigned shifts = 0; shifts < 1U << 2 * axes_.size(); ++shifts) {
            for (std::size_t axis = 0; axis < axes_.size(); ++axis)
                h.shifts[axis] = static_cast<Shift>(shifts >> 2 * axis & 3U);
            addWithEachRoughness(h, shifted);
        }
        return bestOf(shifted);
    }

  private:
    void addWithEachRoughness(Hypothesis h, std::vector<Hypothesis>& all) const {
        for (const double power : {1.0, 2.0, 0.5}) {
            h.roughnessPower = power;
            if (power == 1 || std::any_of(axes_.begin(), axes_.end(), isRoughness)) all.push_back(h);
        }
    }

    void place(const Hypothesis& h, std::size_t fileAxis, std::vector<std::vector<double>>& inputs) const {
        TableAxis axis = axes_[h.order[fileAxis]];
        axis.count = axes_[fileAxis].count;
        const Shift shift = h.shifts[fileAxis];
        if (shift == Shift::otherConvention) axis.texels = axis.texels == Texels::ends ? Texels::centers : Texels::ends;
        const double offset = std::array{0.0, 0.0, -0.5, 0.5}.at(static_cast<std::size_t>(shift));
        const Input& input = *findNamed(table_.description.model.inputs, axis.name);
        for (const PerAxis& at : probes_) {
            double value =
                axis.valueAt(offset + (h.isFlipped[fileAxis] ? axis.count - 1 - at[fileAxis] : at[fileAxis]));
            if (isRoughness(axis)) value = std::pow(std::max(value, 0.0), h.roughnessPower);
            inputs[h.order[fileAxis]].push_back(std::clamp(value, input.low, input.high));
        }
    }

    Hypothesis bestOf(const std::vector<Hypothesis>& all) const {
        std::vector<std::vector<double>> inputs(axes_.size());
        for (const Hypothesis& h : all)
            for (std::size_t axis = 0; axis < axes_.size(); ++axis) place(h, axis, inputs);
        Samples samples;
        for (std::size_t axis = 0; axis < axes_.size(); ++axis)
            samples.set(axes_[axis].name, Column::along(0, inputs[axis]));
        Job job(device_, Precision::single);
        std::vector<std::span<const float>> truths;
        for (const Field& field :
             evaluate(table_.description.model, job, samples, {channels_.begin(), channels_.end()}))
            truths.push_back(job.read<float>(field));

        std::vector<Hypothesis> tried(all.size());
#pragma omp parallel for num_threads(device_.hostThreads())
        for (std::size_t i = 0; i < all.size(); ++i) tried[i] = withBestValues(all[i], truths, i * probeCount);
        return *std::min_element(tried.begin(), tried.end(),
                                 [](const auto& a, const auto& b) { return a.score() < b.score(); });
    }

    Hypothesis withBestValues(Hypothesis h, const std::vector<std::span<const float>>& truths,
                              std::size_t first) const {
        const bool hasBands = table_.texture.layout.bands() > 1 && !table_.texture.isVolumeFile;
        Hypothesis best;
        for (const bool isUpsideDown : {false, true}) {
            for (const std::array<std::size_t, 2>& pair : {std::array<std::size_t, 2>{0, 0}, {0, 1}, {0, 2}, {1, 2}}) {
                for (const Curve curve : {Curve::none, Curve::encoded, Curve::decoded, Curve::factor}) {
                    if ((isUpsideDown && !hasBands) || pair[1] >= table_.texture.channels) continue;
                    h.exchanged = pair;
                    h.isUpsideDown = isUpsideDown;
                    h.curve = curve;
                    measure(h, truths, first);
                    // Other layouts hold much the same numbers in other channels, so only a close match counts for
                    // these.
                    const bool isDoubtful = (pair[1] != 0 || curve == Curve::factor) && h.error > closeMatch;
                    if (!isDoubtful && h.score() < best.score()) best = h;
                }
            }
        }
        return best;
    }

    void measure(Hypothesis& h, const std::vector<std::span<const float>>& truths, std::size_t first) const {
        const auto texel = [&](std::size_t c, std::size_t probe) {
            const auto [a, b] = h.exchanged;
            const std::size_t own = channels_[c];
            return valueAt(table_.texture, probes_[probe], own == a || own == b ? a + b - own : own, h.isUpsideDown);
        };
        double theirs = 0, ours = 0;
        for (std::size_t c = 0; h.curve == Curve::factor && c < channels_.size(); ++c)
            for (std::size_t i = 0; i < probeCount; ++i) theirs += texel(c, i), ours += truths[c][first + i];
        h.factor = theirs * ours > 0 ? theirs / ours : 1;

        h.error = 0;
        for (std::size_t c = 0; c < channels_.size(); ++c) {
            // No transfer curve touches alpha.
            const Curve curve = channels_[c] < 3 ? h.curve : Curve::none;
            double difference = 0, light = 0;
            for (std::size_t i = 0; i < probeCount; ++i) {
                double value = texel(c, i) / h.factor;
                if (curve == Curve::encoded) value = decodeSrgb(value);
                if (curve == Curve::decoded) value = encodeSrgb(value);
                difference += std::abs(value - truths[c][first + i]);
                light += std::abs(truths[c][first + i]);
            }
            h.error += difference / std::max(light, blackLevel) / static_cast<double>(channels_.size());
        }
    }

    Device& device_;
    const ForeignTable& table_;
    const std::vector<TableAxis>& axes_;
    std::vector<std::size_t> channels_;
    std::vector<PerAxis> probes_;
};

std::string shiftOf(const Hypothesis& h, const std::vector<TableAxis>& axes) {
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const TableAxis& axis = axes[h.order[i]];
        if (h.shifts[i] == Shift::otherConvention)
            parts.push_back(axis.name + (axis.texels == Texels::ends
                                             ? " was taken at texel centers, and not from end to end"
                                             : " was taken from end to end, and not at texel centers"));
        else if (h.shifts[i] != Shift::none)
            parts.push_back(fmt::format("{} was taken at each texel's {} edge", axis.name,
                                        h.shifts[i] == Shift::back ? "near" : "far"));
    }
    return fmt::format("a half-texel shift: {}", fmt::join(parts, "; "));
}

std::vector<Mistake> mistakesOf(const Hypothesis& h, const std::vector<TableAxis>& axes) {
    std::vector<Mistake> mistakes;
    std::vector<std::string> moved;
    for (std::size_t i = 0; i < axes.size(); ++i)
        if (h.order[i] != i) moved.push_back(fmt::format("{} holds {}", "xyzw"[i], axes[h.order[i]].name));
    if (!moved.empty())
        mistakes.push_back({"swapped", fmt::format("the axes are swapped: {}", fmt::join(moved, ", and "))});
    if (h.isUpsideDown) mistakes.push_back({"flipped", "the whole image is flipped: its first row should be its last"});
    for (std::size_t i = 0; i < axes.size(); ++i)
        if (h.isFlipped[i])
            mistakes.push_back({"flipped", fmt::format("the {} axis is flipped: {} runs the other way", "xyzw"[i],
                                                       axes[h.order[i]].name)});
    if (h.isShifted()) mistakes.push_back({"half-texel", shiftOf(h, axes)});
    if (h.roughnessPower != 1)
        mistakes.push_back({"squared-roughness",
                            h.roughnessPower == 2
                                ? "the roughness was squared once too often"
                                : "the axis was taken for the squared roughness, so it was squared once too seldom"});
    if (const auto [a, b] = h.exchanged; b != 0)
        mistakes.push_back({"channels", fmt::format("the channels {} and {} have changed places", channelNames.at(a),
                                                    channelNames.at(b))});
    if (h.curve == Curve::encoded)
        mistakes.push_back({"srgb", "the values were encoded as sRGB, and should be linear"});
    if (h.curve == Curve::decoded)
        mistakes.push_back({"srgb", "the values were decoded from sRGB, although they were linear already"});
    if (h.curve == Curve::factor)
        mistakes.push_back({"factor", fmt::format("every value is {:.4g} times what it should be", h.factor)});
    return mistakes;
}

}  // namespace

Diagnosis diagnose(Device& device, const ForeignTable& table) {
    Diagnosis diagnosis{texelErrors(device, table), 0, {}, 0};
    std::vector<std::size_t> filled;
    for (const TexelError& error : diagnosis.channels) {
        diagnosis.error += error.relative / static_cast<double>(diagnosis.channels.size());
        // A tool may leave out a third channel, such as cloth, which then tells of no mistake.
        if (!error.isEmpty || error.channel < 2) filled.push_back(error.channel);
    }
    if (filled.empty() ||
        std::all_of(table.texture.texels.begin(), table.texture.texels.end(), [](float texel) { return texel == 0; }))
        throw InputError("{} is zero in every channel that {} uses", table.name, table.description.model.name);

    const Hypothesis likeliest = Detective(device, table, filled).likeliest();
    if (likeliest.error < unexplained) diagnosis.mistakes = mistakesOf(likeliest, table.description.axes);
    diagnosis.errorWithout = diagnosis.mistakes.empty() ? diagnosis.error : likeliest.error;
    if (table.transfer == Transfer::srgb && likeliest.curve != Curve::encoded)
        diagnosis.mistakes.push_back(
            {"srgb", "the file is tagged as sRGB, so a loader may decode values that are linear"});
    return diagnosis;
}

}  // namespace kerato
