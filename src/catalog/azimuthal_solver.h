// Chooses and runs the cheapest way to N that meets a job's tolerance.
#pragma once

#include "hair/detector.h"
#include "hair/path.h"
#include "model/job.h"
#include "model/model.h"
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

/// With the time that a sample takes, for a model that integrates over h. An input named detector wins over this one.
/// `factor` is the cost of its integrand, over N's.
Model withAzimuthalCost(Model model, hair::Detector detector = hair::Detector::logistic, double factor = 1);

}  // namespace kerato::catalog
