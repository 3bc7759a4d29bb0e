// Models, what they are held against, and where.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/resolve.h"

namespace kerato {

/// A model, and the outputs that it shares with the reference.
struct Candidate {
    Model model;
    std::vector<std::string> outputs;

    /// The outputs behind the one figure for the whole model: `total` if it is there, and otherwise all of them.
    std::vector<std::string> headlineOutputs() const;
};

struct Comparison {
    std::vector<Candidate> candidates;
    Model reference;
    Inputs inputs;

    /// With no `against`, it is what the first model stands in for. With no `outputs`, they are matched by name.
    static Comparison of(const std::vector<Model>& models, const std::optional<Model>& against, const Request& request,
                         const std::vector<std::string>& outputs = {});

    /// Whether each difference counts as a fraction of the exact value.
    bool isRelative() const { return reference.objective == Objective::relative; }

    /// Whether the outputs are the coordinates of a point. Every error is then a length, and not a fraction.
    bool isDistance() const;

    /// How many samples of the reference one core computes in a few seconds. Only a costly model makes this a limit.
    std::size_t affordableSamples() const;

    /// The same, over the headline outputs alone.
    Comparison headlines() const;
};

}  // namespace kerato
