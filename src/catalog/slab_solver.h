// Runs the path tracer of hair/slab.h, and turns its sums into means with their standard errors.
#pragma once

#include "model/job.h"
#include "model/samples.h"

namespace kerato::catalog {

/// Reflected, transmitted and multiply scattered light, then the standard error of each, and last the events per path.
/// Every sample follows the same random numbers, so neighboring texels differ by what their inputs do and not by noise.
Fields solveSlab(Job& job, const Samples& samples, const Wanted& wanted);

/// For Model::nanosecondsPerSample.
double slabNanoseconds(const Samples& samples);

}  // namespace kerato::catalog
