// The two volumes of hair.lut.
#pragma once

#include "hair/detector.h"
#include "model/model.h"
#include "model/texture.h"

namespace kerato::catalog {

struct LutVolumes {
    std::shared_ptr<const Texture> lobes;  ///< N of R, TT, TRT and the residual at σ = 0
    std::shared_ptr<const Texture> paths;  ///< as hair::Lut::Paths
};

/// They are baked on the CPU whatever the device, so that every device rounds them alike. The last pair is kept.
LutVolumes lutVolumes(double eta, hair::Detector detector);

}  // namespace kerato::catalog
