// The error of each case, from which every figure and plot of a comparison is made.
#pragma once

#include "fitting/sampling.h"

namespace kerato {

/// Weighted means over the lights of one case, for one output.
struct CaseError {
    double absolute = 0;  ///< of |model − exact|
    double squared = 0;   ///< of the squared difference, which is relative if the comparison is
    double exact = 0;     ///< of |exact|
    double excess = 0;    ///< of model − exact
    double largest = 0;   ///< not a mean: the largest difference
};

struct WorstSample {
    PerAxis position{};
    double difference = -1, value = 0, exact = 0;
};

struct OutputCases {
    std::string name;
    std::vector<CaseError> cases;  ///< the parameters vary fastest, and then the channel
    WorstSample worst;
};

/// One candidate's errors.
struct CandidateCases {
    std::vector<OutputCases> outputs;
    std::vector<std::string> headlineOutputs;
    std::vector<double> light{};  ///< each case's exact light over those outputs, of which every error is a fraction
    std::vector<double>
        coverage{};  ///< the share of each case's samples that count, which for a distance is its `light` too

    /// Each case's misplaced light over the headline outputs.
    std::vector<double> misplaced() const;

    bool isHeadline(const OutputCases& output) const;
};

std::vector<CandidateCases> measureCases(Device& device, const Comparison& comparison, const Sampling& sampling,
                                         const Progress& progress = {});

}  // namespace kerato
