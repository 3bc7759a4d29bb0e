// The white of the eye, from eye.tissue with the material `sclera`.
#pragma once

#include "model/model.h"
#include "scene/curve.h"

namespace kerato::scene {

/// Its profile is summed over a sphere in advance, as Penner and Borshukov 2011 do for skin.
class Sclera {
  public:
    /// The radius is in millimeters.
    Sclera(Device& device, double radius);

    double albedo(int channel) const { return albedo_[channel]; }

    /// The light that leaves a point, for a light of unit irradiance at this cosine from its normal.
    double exitance(double cosLight, int channel) const { return exitance_.at(0.5 + 0.5 * cosLight, channel); }

  private:
    Rgb albedo_{};
    Curve<double, 129> exitance_;
};

}  // namespace kerato::scene
