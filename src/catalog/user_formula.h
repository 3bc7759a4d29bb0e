// A user's own formula as a model.
//
//     const Model model = formulaModel("exp(a*cos(phi) + b)", &findModel("hair.distribution"), "tt");
#pragma once

#include "model/model.h"

namespace kerato {

/// What such a model is called, on the command line and in files.
inline constexpr std::string_view formulaName = "formula";

/// The formula stands in for one output of `reference`, and takes its inputs, with angles in radians. With no
/// reference, it takes any input of the catalog.
///
/// A constant to fit is a letter with any digits after it, or one of `declared`. Any other name is an InputError.
Model formulaModel(const std::string& text, const Model* reference, const std::string& output,
                   const std::vector<std::string>& declared = {});

}  // namespace kerato
