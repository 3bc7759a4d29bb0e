// The caustic's call by itself, for the benchmark that counts its rays.
#pragma once

#include "model/model.h"

namespace kerato::catalog {

/// What eye.caustic runs. Its second output, which the model leaves out, counts the rays.
Call causticCall(Job& job, const Samples& samples);

}  // namespace kerato::catalog
