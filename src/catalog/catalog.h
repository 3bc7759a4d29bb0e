// The models by name.
//
//     const Model& model = findModel("hair.chiang");
//     const Inputs inputs = resolvePoints(model, {.given = {{"theta_i", Axis{-90, 90, 181}}, {"beta_m", 0.2}}});
//     const auto device = makeCpuDevice();
//     Job job(*device, Precision::reference);
//     const Fields fields = evaluate(model, job, inputs.samples(), {model.outputIndex("total")});
//     const std::span<const double> total = job.read<double>(fields[0]);
#pragma once

#include <vector>

#include "model/model.h"

namespace kerato {

const std::vector<Model>& allModels();

/// Throws an InputError that suggests the nearest name.
const Model& findModel(std::string_view name);

/// Each input as the first model that has it defines it.
std::vector<Input> allInputs();

}  // namespace kerato
