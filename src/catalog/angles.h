// From degrees to what formulas take.
#pragma once

#include "model/job.h"
#include "optics/angle.h"

namespace kerato::catalog {

inline Angle<Field> angle(Job& job, const Column& degrees) {
    return {job.upload(map(sinDegrees, degrees)), job.upload(map(cosDegrees, degrees))};
}

inline Field radians(Job& job, const Column& degrees, double factor = 1) {
    return job.upload(map([&](double x) { return factor * toRadians(x); }, degrees));
}

}  // namespace kerato::catalog
