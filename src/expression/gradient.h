#pragma once

#include <span>

#include "expression/traced.h"

namespace kerato {

/// `factor` times the derivative of `value` by each of the variables, with `factor` taken as a constant.
///
/// This is reverse-mode differentiation, so however many the variables, all of them cost about twice the value.
/// Where a min, max or saturate clamps, the derivative is zero even if the slope of what follows is infinite.
std::vector<Traced> gradient(const Traced& value, std::span<const Traced> variables, const Traced& factor = 1);

}  // namespace kerato
