// The jobs of a walk through the catalog, each as library calls and as the command that does the same.
#pragma once

#include "model/model.h"

namespace kerato::bench {

struct WalkJob {
    std::string model, verb;
    double size;  ///< as a multiple of the usual
    std::string arguments;
    double coreSeconds;  ///< what --device auto goes by
    std::function<void(Device&)> run;
};

/// The axes are odd and in another order, the materials in color, and the roughness at an end of its range.
std::vector<WalkJob> jobsOf(const Model& model);

}  // namespace kerato::bench
