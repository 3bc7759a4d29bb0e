#include "fitting/fit.h"
#include "hair/roughness.h"
#include "hair/sampling.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

constexpr std::size_t bins = 24, nodesPerBin = nodesPerPanel;

/// The share of hair.chiang in each of 24 × 24 bins of θ_i and φ, and last the share that is absorbed.
std::vector<double> expectedShares(const std::string& inputs) {
    std::vector<double> nodes, weights;
    forEachNode(bins, 1, 1, [&](double x, double weight) {
        nodes.push_back(x / bins - 0.5);
        weights.push_back(weight / bins);
    });
    const Model& model = findModel("hair.chiang");
    Samples samples = samplesOf(model, inputs);
    samples.set("phi", map([](double x) { return 360 * x; }, Column::along(0, nodes)));
    samples.set("theta_i", map([](double x) { return 180 * x; }, Column::along(1, nodes)));
    const std::vector<double> values = valuesOf(cpu(), Precision::reference, model, samples, "total");

    std::vector<double> shares(bins * bins + 1);
    shares.back() = 1;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::size_t x = i % nodes.size(), y = i / nodes.size();
        const double share = values[i] * weights[x] * weights[y] * 2 * pi * pi * std::cos(pi * nodes[y]);
        shares[y / nodesPerBin * bins + x / nodesPerBin] += share;
        shares.back() -= share;
    }
    return shares;
}

TEST(Sampler, PassesAChiSquareTestAgainstEval) {
    struct Case {
        double thetaO, sigma, betaM, betaN, tilt;
    };
    constexpr int paths = 1000000;
    for (const Case& c : {Case{20, 0.2, 0.3, 0.3, 2}, Case{-70, 0.02, 0.8, 0.9, -8}, Case{85, 1, 0.15, 0.1, 10}}) {
        const auto f = [](double x) { return static_cast<float>(x); };
        const float variance = f(sqr(hair::longitudinalDeviation(c.betaM))),
                    deviation = f(hair::azimuthalDeviation(c.betaN));
        const hair::Strand<float> strand{1.4025f,
                                         f(c.sigma),
                                         angleOf(f(toRadians(c.tilt))),
                                         {variance, variance / 4, variance * 4},
                                         {deviation, deviation, deviation},
                                         {1, 0.7f, 1}};
        std::vector<double> counts(bins * bins + 1);
        for (int path = 0; path < paths; ++path) {
            Random<float> uniform(f(path), 0);
            const auto hit = hair::hitAt(strand, angleOf(f(toRadians(c.thetaO))), 2 * uniform() - 1);
            const auto light = hair::sampleLight(strand, hit, uniform);
            const auto bin = [](double fraction) {
                return static_cast<std::size_t>(std::clamp((fraction + 0.5) * bins, 0.0, bins - 1.0));
            };
            ++counts[light.isAbsorbed ? bins * bins
                                      : bin(std::atan2(light.theta.sin, light.theta.cos) / pi) * bins +
                                            bin(wrapAngle(light.phi) / (2 * pi))];
        }

        // Bins that expect under ten are pooled.
        const std::vector<double> shares =
            expectedShares(fmt::format("theta_o {} sigma_a {} beta_m {} beta_n {} tilt {} tint_tt 0.7", c.thetaO,
                                       c.sigma, c.betaM, c.betaN, c.tilt));
        double chiSquare = 0, freedom = 0, pooledCount = 0, pooledExpected = 1;
        for (std::size_t i = 0; i < shares.size(); ++i) {
            const double expected = shares[i] * paths;
            if (expected < 10) {
                pooledCount += counts[i];
                pooledExpected += expected;
            } else {
                chiSquare += sqr(counts[i] - expected) / expected;
                ++freedom;
            }
        }
        chiSquare += sqr(pooledCount - pooledExpected) / pooledExpected;
        EXPECT_GT(freedom, 80);
        EXPECT_LT(chiSquare, freedom + 3.5 * std::sqrt(2 * freedom)) << "at theta_o " << c.thetaO;  // about 1 in 1,000
    }
}

class Slab : public DeviceTest {
  protected:
    std::vector<double> traced(const std::string& inputs, const std::string& output) {
        const Model& model = findModel("hair.multiple");
        return valuesOf(device(), Precision::single, model, samplesOf(model, inputs), output);
    }

    void expectNear(const std::string& inputs, const std::string& output, double expected, double bias = 0) {
        EXPECT_NEAR(traced(inputs, output).front(), expected, 4 * traced(inputs, output + "_error").front() + bias)
            << inputs;
    }
};
KERATO_ON_EVERY_DEVICE(Slab);

TEST_P(Slab, ConservesEnergyWithNoAbsorption) {
    const std::string inputs = "sigma_a 0 depth 0:40:5 theta_o -90:60:3 phi_o 0:80:2 paths 2000";
    const std::vector<double> reflected = traced(inputs, "reflected"), transmitted = traced(inputs, "transmitted");
    for (std::size_t i = 0; i < reflected.size(); ++i) EXPECT_NEAR(reflected[i] + transmitted[i], 1, 1e-6) << i;

    // Summed over the lights, which counts no path but weighs each fiber's S, with the unscattered light added.
    const auto summed = [&](const char* output) {
        return integralOverLights(
            device(), Precision::single, "hair.multiple",
            "sigma_a 0 depth 2 theta_o 30 beta_m 0.7 beta_n 0.6 paths 4000", output, [](double, double) { return 1; },
            1);
    };
    EXPECT_NEAR(summed("reflected") + summed("transmitted") + std::exp(-2.0), 1, 0.03);
    expectNear("sigma_a 0 depth 2 theta_o 30 beta_m 0.7 beta_n 0.6", "reflected", summed("reflected"), 0.01);
}

TEST_P(Slab, OfBlackFibersFollowsBeersLaw) {
    expectNear("tint_r 0 tint_tt 0 tint_trt 0 depth 1.5 phi_o 50 theta_o 70", "transmitted",
               std::exp(-1.5 / cosDegrees(50)));
}

TEST_P(Slab, ScattersOnceAsChandrasekharsFormulaSays) {
    // With so faint a tint, light that meets two fibers is a part in ten thousand.
    const std::string inputs = "tint_r 1e-4 tint_tt 1e-4 tint_trt 1e-4 theta_o 25 theta_i -30 phi 40 beta_n 0.5";
    const double view = cosDegrees(15), light = cosDegrees(55), depth = 0.8;
    const double expected =
        one("hair.chiang", inputs, "total") * light / (light + view) * -std::expm1(-depth / view - depth / light);
    expectNear(inputs + " phi_o 15 depth 0.8", "reflected", expected);
    EXPECT_EQ(traced(inputs + " phi_o 15", "transmitted").front(), 0);
}

/// Chiang et al. fitted their color mapping to their own renders of a mass of hair.
TEST_P(Slab, WhenDeepHasTheColorThatChiangFound) {
    for (const double color : {0.3, 0.5, 0.7})
        expectNear(fmt::format("color {} depth 100 theta_o 30 paths 16384", color), "reflected", color, 0.015);
}

TEST_P(Slab, ItsStandardErrorIsThatOfItsCount) {
    const std::string inputs = "sigma_a 0.1 depth 5 paths 4096";
    const double share = traced(inputs, "reflected").front();
    EXPECT_NEAR(traced(inputs, "reflected_error").front(), std::sqrt(share * (1 - share) / 4095), 1e-7);
    expectNear(inputs, "reflected", one("hair.multiple", "sigma_a 0.1 depth 5 paths 1000000", "reflected"));
}

TEST(SlabPaths, DoNotDependOnHowTheyAreBatched) {
    EXPECT_EQ(one("hair.multiple", "depth 3 paths 1001", "multiple"),
              one("hair.multiple", "depth 3:4:20000 paths 1001", "multiple"));
}

TEST(KarisDiffuse, MatchesTheFormulaAsPublished) {
    const Rgb color{0.5, 0.2, 0.1};
    const double luma = 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
    const double shape = std::lerp((cosDegrees(40) * cosDegrees(70) + 1) / 4, 1 - sinDegrees(40), 0.33);
    const std::vector<double> values =
        eval("hair.karis-diffuse", "theta_i -40 phi 70 base_color 0.5,0.2,0.1 scatter 0.8 shadow 0.25", "total");
    for (int c = 0; c < 3; ++c)
        EXPECT_NEAR(values[c], std::sqrt(color[c]) * shape * 0.8 / pi * std::pow(color[c] / luma, 0.75), 1e-14);
}

TEST(SlabApproximations, DualScatteringMultipliesTheForwardShareOfEachFiberMet) {
    const double forward = one("hair.dual-scattering", "theta 20", "forward"), fibers = 3 / cosDegrees(30);
    double chance = std::exp(-fibers), through = chance;
    for (int met = 1; met < 60; ++met) through += 0.7 * (chance *= fibers / met) * std::pow(forward, met);
    EXPECT_NEAR(one("hair.dual-slab", "theta_o 20 phi_o 30 depth 3", "transmitted"), through, 1e-12);
    EXPECT_NEAR(one("hair.dual-slab", "theta_o 20 depth 200", "multiple"),
                0.7 * one("hair.dual-scattering", "theta 20", "backscatter"), 1e-12);
}

TEST(SlabApproximations, ChiangsColorIsTheColorInputBackward) {
    EXPECT_NEAR(one("hair.chiang-color", "color 0.37 beta_n 0.6", "reflected"), 0.37, 1e-12);
}

TEST_P(Slab, EachApproximationFitsCloserToIt) {
    for (const char* name : {"hair.karis-diffuse", "hair.dual-slab", "hair.chiang-color"}) {
        const Comparison comparison = Comparison::of(
            {findModel(name)}, std::nullopt, {settings("paths 500 theta_o 20 sigma_a 0.1:1 beta_n 0.3 depth 20")});
        const Fit result = fit(device(), comparison, {.samples = 2000});
        EXPECT_TRUE(result.converged) << name;
        EXPECT_LT(result.after.overall.misplacedLight, result.before.overall.misplacedLight) << name;
    }
}

}  // namespace
}  // namespace kerato::test
