// From a user's degrees and roughnesses to what the physics takes. This runs on the host and in double, but only over
// the axes that each input varies along, so for a table it is next to no work.
#pragma once

#include "catalog/angles.h"
#include "hair/longitudinal.h"
#include "hair/path.h"
#include "hair/roughness.h"
#include "model/job.h"
#include "model/samples.h"

namespace kerato::catalog {

inline Column flooredCosine(const Column& degrees) {
    return map([](double theta) { return std::max(cosDegrees(theta), hair::smallestCosTheta); }, degrees);
}

inline Field cosTheta(Job& job, const Column& degrees) {
    return job.upload(flooredCosine(degrees));
}

/// φ in radians, from −π to π.
inline Field phiRadians(Job& job, const Samples& samples) {
    return job.upload(map([](double phi) { return toRadians(wrapDegrees(phi)); }, samples["phi"]));
}

/// φ/2 in degrees, with φ folded into 0 to 180°.
inline Column halfPhi(const Samples& samples) {
    return map([](double phi) { return std::abs(wrapDegrees(phi)) / 2; }, samples["phi"]);
}

inline Field cosPhi(Job& job, const Samples& samples) {
    return job.upload(map(cosDegrees, samples["phi"]));
}

inline constexpr auto contrastOf = [](const auto& eta) { return named("contrast", (eta - 1) * (eta + 1)); };

inline Field contrast(Job& job, const Samples& samples) {
    return job.upload(map(contrastOf, samples["eta"]));
}

/// A model with no absorption among its inputs has none. The cap leaves no light, and keeps products within a float.
inline Column cappedSigma(const Samples& samples) {
    if (!samples.has("sigma_a")) return {};
    return map([](double absorption) { return std::min(absorption, 1e15); }, samples["sigma_a"]);
}

inline Field sigma(Job& job, const Samples& samples) {
    return job.upload(cappedSigma(samples));
}

inline hair::Fiber<Field> fiber(Job& job, const Samples& samples, const Field& cosTheta) {
    return {cosTheta, contrast(job, samples), sigma(job, samples)};
}

inline hair::Offset<Field> offset(Job& job, const Column& h) {
    return {job.upload(map([](double x) { return std::asin(x); }, h)),
            {job.upload(h), job.upload(map([](double x) { return std::sqrt((1 - x) * (1 + x)); }, h))}};
}

/// The name of one lobe's own input: "beta_m_tt".
inline std::string lobeInput(const std::string& input, int lobe) {
    constexpr std::array suffixes{"_r", "_tt", "_trt"};
    return input + suffixes.at(hair::ownerOf(lobe));
}

/// A lobe's own value if it was given one, and otherwise the fiber's, which for a tint is 1.
inline Column ofLobe(const Samples& samples, const std::string& input, int lobe) {
    if (samples.has(lobeInput(input, lobe))) return samples[lobeInput(input, lobe)];
    return samples.valueOr(input, 1);
}

template <class Convert>
hair::ByLobe<Field> byLobe(Job& job, const Samples& samples, const std::string& input, Convert convert) {
    const auto lobe = [&](int p) {
        return job.upload(map([&](double x) { return convert(x, p); }, ofLobe(samples, input, p)));
    };
    return {lobe(hair::R), lobe(hair::TT), lobe(hair::TRT)};
}

inline hair::ByLobe<Field> variances(Job& job, const Samples& samples) {
    return byLobe(job, samples, "beta_m",
                  [](double beta, int p) { return hair::varianceByLobe[p] * sqr(hair::longitudinalDeviation(beta)); });
}

inline hair::ByLobe<Field> deviations(Job& job, const Samples& samples) {
    return byLobe(job, samples, "beta_n", [](double beta, int) { return hair::azimuthalDeviation(beta); });
}

inline hair::ByLobe<Field> tints(Job& job, const Samples& samples) {
    return byLobe(job, samples, "tint", [](double tint, int) { return tint; });
}

inline hair::Longitudinal::Arguments<Field> longitudinalArguments(Job& job, const Samples& samples) {
    return {angle(job, samples["theta_i"]), angle(job, samples["theta_o"]), angle(job, samples["tilt"]),
            variances(job, samples), tints(job, samples)};
}

}  // namespace kerato::catalog
