#include "fitting/normal_equations.h"

#include "expression/gradient.h"

namespace kerato {

NormalEquations::NormalEquations(Job& job, const Call& call, const FitTarget& aim, const NormalProblem& problem,
                                 double softness)
    : job_(&job) {
    const int constantCount = static_cast<int>(problem.constants.size());
    const auto argument = [&](const Field& field) {
        if (field.data == nullptr) return Traced(field.uniform);
        arguments_.push_back(field);
        return Traced::variable(constantCount + static_cast<int>(arguments_.size()) - 1);
    };
    std::vector<Traced> arguments, constants(problem.constants.begin(), problem.constants.end()), free;
    for (const int index : problem.free) free.push_back(constants[index] = Traced::variable(index));
    for (const Field& field : call.arguments)
        arguments.push_back(field.constant < 0 ? argument(field) : constants[field.constant]);

    // Each row is scaled by the root of the loss's slope in r², which is iteratively reweighted least squares.
    const Traced value = call.expression(arguments, constants)[aim.output];
    const Traced scale = argument(aim.scale), weight = argument(aim.weight);
    const Traced residual = scale * (value - argument(aim.target));
    const Traced stretch = softness > 0 ? sqrt(1 + sqr(residual / softness)) : 1;
    const Traced root = sqrt(weight / stretch);
    std::vector<Traced> row = gradient(value, free, root * scale);
    row.push_back(root * residual);
    row.push_back(residual * sqrt(2 * weight / (1 + stretch)));  // Its square is the loss.
    code_ = job.upload(Program::compile(Graph(row), constantCount, static_cast<int>(arguments_.size())));
}

void NormalEquations::accumulate(std::span<const double> constants, std::span<double> sums) const {
    const std::vector<double> products = job_->gramMatrix(code_, arguments_, constants);
    for (std::size_t i = 0; i + 1 < sums.size(); ++i) sums[i] += products[i];
    sums.back() += products.back();
}

}  // namespace kerato
