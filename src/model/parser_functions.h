// The functions that a user's formula may call.
#pragma once

#include <span>
#include <string_view>

#include "expression/traced.h"

namespace kerato {

struct FormulaFunction {
    std::string_view name;
    std::size_t arity;
    Traced (*apply)(std::span<const Traced>);
};

const std::vector<FormulaFunction>& formulaFunctions();

/// A small whole exponent is multiplied out, and takes any base. For any other, a base below zero counts as zero.
Traced raised(const Traced& base, const Traced& exponent);

}  // namespace kerato
