// eye.tissue: batches of paths, and the estimates from their sums.
#pragma once

#include "catalog/uploader.h"

namespace kerato::catalog {

enum TissueOutput : unsigned char {
    reflectance,
    transmittance,
    profile,
    brdf,
    reflectanceError,
    transmittanceError,
    tissueOutputs
};

/// "albedo" for the top layer, and "albedo_2" for the next.
inline std::string layerInput(const std::string& input, int layer) {
    return layer == 0 ? input : input + '_' + std::to_string(layer + 1);
}

Fields solveTissue(Job& job, const Samples& samples, const Wanted& wanted);

double tissueNanoseconds(const Samples& samples);

}  // namespace kerato::catalog
