// Chooses and runs the cheapest way to N that meets a job's tolerance.
#pragma once

#include "hair/detector.h"
#include "hair/path.h"
#include "model/job.h"
#include "model/samples.h"

namespace kerato::catalog {

struct AzimuthalProblem {
    Field cosTheta;
    hair::Detector detector;
    hair::Attenuation attenuation = hair::Attenuation::physical;
    /// A factor on each lobe, such as M. All four have one shape.
    hair::Lobes<Field> gain{{{.uniform = 1}, {.uniform = 1}, {.uniform = 1}, {.uniform = 1}}};
};

/// gain · N for each lobe, and then their total. It reads phi, eta and beta_n, and h and sigma_a if they are there.
Fields solveAzimuthal(Job& job, const Samples& samples, const AzimuthalProblem& problem, const Wanted& wanted);

/// For Model::nanosecondsPerSample. A sum's nodes grow as the lobes narrow, and a series has more terms as well.
double directSumNanoseconds(const Samples& samples);
double azimuthalNanoseconds(const Samples& samples);

}  // namespace kerato::catalog
