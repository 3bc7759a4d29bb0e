// Samples of a domain.
//
// The light's direction is integrated over, on a grid of cell midpoints; a model of a surface has its points there
// instead. Every other ranged input is a parameter, and is averaged over, on a low-discrepancy sequence. One point of
// that sequence in one channel, with all its lights, is a case.
#pragma once

#include <span>

#include "fitting/comparison.h"

namespace kerato {

inline constexpr int azimuthAxis = 0, elevationAxis = 1, caseAxis = 2;

/// The number of cells along each of the light's angles, which is 1 where that angle has no range.
struct LightGrid {
    std::uint32_t azimuths = 1, elevations = 1;
    /// Points lie anywhere in their cells. Midpoints integrate better, but can all fall on a table's texels.
    bool isJittered = false;

    std::size_t count() const { return std::size_t{azimuths} * elevations; }

    /// Twice as fine, so that it shares no point with this one.
    LightGrid refined() const {
        return {azimuths > 1 ? 2 * azimuths : 1, elevations > 1 ? 2 * elevations : 1, isJittered};
    }
};

struct Sampling {
    Samples samples;
    Column weight;  ///< each light's share of the solid angle; they sum to 1

    std::size_t lights() const {
        return std::size_t{samples.shape().size[azimuthAxis]} * samples.shape().size[elevationAxis];
    }

    /// The weighted mean magnitude over the lights of each case in a plane of values.
    std::vector<double> caseMeans(std::span<const float> values) const;
};

/// The ranged inputs with this role.
Settings rangesOf(const Inputs& inputs, Role role);

/// Those that lie along the azimuth's axis of the grid, or the elevation's.
Settings rangesAlong(const Inputs& inputs, int axis);

/// Whether the grid is over a plane, and not over directions.
bool isOverPlane(const Inputs& inputs);

/// The samples at which an error against a reference counts.
class Counted {
  public:
    Counted(const Model& reference, Job& job, const Samples& samples);

    /// 1 or 0 for each sample. Without it, all count.
    const std::optional<Field>& mask() const { return mask_; }

    /// The values where they count, and zero elsewhere.
    Field only(Job& job, const Field& values) const;

  private:
    std::optional<Field> mask_;
};

/// The fixed inputs and a grid of lights. The caller sets the parameters.
Sampling sampleLights(const Inputs& inputs, const LightGrid& grid);

/// The points of a fit are never those on which its error is reported.
enum class Purpose : unsigned char { fitting, testing };

/// Hammersley's points. For testing they are shifted, by a different irrational amount in each dimension.
double scatteredFraction(std::size_t index, std::size_t count, std::size_t dimension, Purpose purpose);

/// The golden-ratio sequence: spread evenly over 0 to 1, and in step with no stride or grid.
double goldenFraction(double index);

/// Sets these parameters to `count` scattered points along the case axis.
void scatter(Samples& samples, const Inputs& inputs, const Settings& parameters, std::size_t count, Purpose purpose);

/// About `total` samples of the whole domain. For testing, the grid is refined first.
Sampling sampleDomain(const Inputs& inputs, const LightGrid& grid, std::size_t total, Purpose purpose);

inline constexpr double blackLevel = 1e-30;

/// What an error is divided by, given each case's light. A case that is all but black does not outweigh the rest.
std::vector<double> withBlackFloor(std::vector<double> light, const Model& reference);

}  // namespace kerato
