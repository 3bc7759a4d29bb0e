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

LutVolumes lutVolumes(double eta, hair::Detector detector);

}  // namespace kerato::catalog
