// The white of the eye, from eye.tissue with the material `sclera`.
#pragma once

#include "model/model.h"

namespace kerato::scene {

/// Its profile is summed over a sphere in advance, as Penner and Borshukov 2011 do for skin.
class Sclera {
  public:
    /// The radius is in millimeters.
    Sclera(Device& device, double radius);

    double albedo(int channel) const { return albedo_[channel]; }

    /// The light that leaves a point, for a light of unit irradiance at this cosine from its normal.
    double exitance(double cosLight, int channel) const;

  private:
    static constexpr std::size_t count = 129;
    Rgb albedo_{};
    std::array<Rgb, count> table_{};
};

}  // namespace kerato::scene
