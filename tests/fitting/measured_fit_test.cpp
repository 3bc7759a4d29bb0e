#include "fitting/measured_fit.h"

#include <random>

#include "files/measurements_file.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

/// Random directions of a known fiber, with 5% noise. One value in a hundred is ten times too large, and one is zero.
Measurements measure(const std::string& material, std::size_t rows, unsigned seed, double scale = 1,
                     Range phis = {0, 180}) {
    std::mt19937 random(seed);
    const auto uniform = [&](const Range& range) {
        return std::lerp(range.low, range.high, (static_cast<double>(random()) + 0.5) / 0x1p32);
    };
    Measurements measurements{"m.csv", {}, {}, "total", {}};
    Samples samples = samplesOf(findModel("hair.chiang"), material);
    for (const auto& [name, span] : {std::pair{"theta_i", Range{-80, 80}}, {"theta_o", {-60, 60}}, {"phi", phis}}) {
        const Column column = Column::tabulate(0, rows, [&, range = span](double) { return uniform(range); });
        samples.set(name, column);
        measurements.samples.set(name, column);
        measurements.columns.push_back({name, PerRow()});
    }
    std::vector<double> values = valuesOf(cpu(), Precision::reference, findModel("hair.chiang"), samples, "total");
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double radius = std::sqrt(-2 * std::log(uniform({0, 1})));
        values[i] *= scale * (1 + 0.05 * radius * std::cos(uniform({0, 2 * pi})));
        if (i % 100 == 17) values[i] *= 10;
        if (i % 100 == 71) values[i] = 0;
    }
    measurements.values = {samples.shape(), values};
    return measurements;
}

MeasuredFit fitTo(const Measurements& measurements, const FitOptions& options, const std::string& inputs = "",
                  Device& device = cpu()) {
    return fit(device, Unknowns::of(findModel("hair.chiang"), {settings(inputs)}, measurements, options), measurements,
               options);
}

const FitOptions material{.free = {"sigma_a", "beta_m", "beta_n", "tilt"}};

using Measured = DeviceTest;
KERATO_ON_EVERY_DEVICE(Measured);

TEST_P(Measured, RecoversAMaterialWithNoStartingGuess) {
    unsigned seed = 0;
    for (const std::array truth :
         {std::array{0.8, 0.2, 0.45, 3.5}, {0.1, 0.08, 0.1, -6.0}, {2.0, 0.6, 0.85, 10.0}, {0.3, 0.4, 0.2, 0.0}}) {
        const std::string inputs =
            fmt::format("sigma_a {} beta_m {} beta_n {} tilt {}", truth[0], truth[1], truth[2], truth[3]);
        const MeasuredFit result = fitTo(measure(inputs, 2000, ++seed), material, "", device());
        EXPECT_TRUE(result.converged) << inputs;
        for (int i = 0; i < 3; ++i) EXPECT_NEAR(result.estimates[i].value / truth[i], 1, 0.03) << inputs;
        EXPECT_NEAR(result.estimates[3].value, truth[3], 0.2) << inputs;
    }
}

TEST(MeasuredFit, ItsUncertaintiesAreTheScatterOfRepeatedFits) {
    const std::array truth{0.6, 0.15, 0.4, 2.0};
    double squares = 0;
    constexpr int repeats = 12;
    for (int seed = 0; seed < repeats; ++seed) {
        const MeasuredFit result = fitTo(measure("sigma_a 0.6 beta_m 0.15 beta_n 0.4", 600, seed), material);
        for (int i = 0; i < 4; ++i)
            squares += sqr((result.estimates[i].value - truth[i]) / result.estimates[i].uncertainty);
        EXPECT_NEAR(result.noise, 0.05, 0.01);
        EXPECT_LE(result.outliers, 13) << "12 were planted, some of them in the dark";
    }
    EXPECT_NEAR(std::sqrt(squares / (4 * repeats)), 1, 0.3);
}

TEST(MeasuredFit, IsNotMisledByAnInstrumentsDarkNoise) {
    Measurements measurements = measure("sigma_a 0.4 beta_m 0.2 beta_n 0.5", 2000, 1);
    std::mt19937 random(2);
    measurements.values =
        map([&](double value) { return value + 0.004 * (static_cast<double>(random()) / 0x1p32 - 0.5); },
            measurements.values);
    const MeasuredFit result = fitTo(measurements, material);
    const std::array truth{0.4, 0.2, 0.5, 2.0};
    for (int i = 0; i < 4; ++i)
        EXPECT_NEAR(result.estimates[i].value, truth[i], std::min(0.03 * truth[i], 4 * result.estimates[i].uncertainty))
            << i;
}

TEST(MeasuredFit, FindsAnUnknownScaleAndEachChannel) {
    const MeasuredFit result =
        fitTo(measure("sigma_a 0.2,0.5,1.2 beta_m 0.25", 1000, 1, 4000), {.free = {"scale", "sigma_a", "beta_m"}});
    const std::array truth{4000.0, 0.2, 0.5, 1.2, 0.25};
    ASSERT_EQ(result.estimates.size(), truth.size());
    for (std::size_t i = 0; i < truth.size(); ++i)
        EXPECT_NEAR(result.estimates[i].value / truth[i], 1, 0.03) << result.estimates[i].unknown.label();
}

TEST(MeasuredFit, WithoutTheRobustLossOutliersPullItAway) {
    const Measurements measurements = measure("sigma_a 0.5", 1000, 1);
    const Estimate robust = fitTo(measurements, {.free = {"sigma_a"}}).estimates[0],
                   plain = fitTo(measurements, {.free = {"sigma_a"}, .isRobust = false}).estimates[0];
    EXPECT_GT(plain.uncertainty, 5 * robust.uncertainty);
    EXPECT_GT(std::abs(plain.value - 0.5), std::abs(robust.value - 0.5));
}

TEST(MeasuredFit, SaysWhenTheDataAreNotEnough) {
    EXPECT_THAT(refusalOf([] { fitTo(measure("", 12, 1), material); }),
                AllOf(HasSubstr("too few rows"), HasSubstr("20 are needed")));
    // No light crosses a black fiber, so all that can be said of its absorption is that it is high.
    EXPECT_THAT(refusalOf([] { fitTo(measure("sigma_a 20", 500, 1), material); }),
                HasSubstr("cannot determine sigma_a;"));
    EXPECT_THAT(refusalOf([] { fitTo(measure("sigma_a 20", 500, 1), {.free = {"scale", "tint_r"}}, "sigma_a 20"); }),
                HasSubstr("cannot determine scale and tint_r"));
}

TEST(MeasuredFit, SaysWhenTheScaleWasForgotten) {
    for (const double scale : {3.0, 1000.0})
        EXPECT_THAT(refusalOf([&] { fitTo(measure("", 500, 1, scale), material); }), HasSubstr("add scale to --free"))
            << scale;
}

TEST(MeasuredFit, RefusesWhatCannotBeFitted) {
    const auto refusal = [](const FitOptions& options, const char* inputs = "") {
        return refusalOf([&] { fitTo(measure("", 50, 1), options, inputs); });
    };
    EXPECT_THAT(refusal({}), HasSubstr("--free"));
    EXPECT_THAT(refusal({.free = {"phi"}}), HasSubstr("is a column"));
    EXPECT_THAT(refusal({.free = {"sigma"}}), HasSubstr("did you mean sigma_a?"));
    EXPECT_THAT(refusal({.free = {"sigma_a", "color"}}), HasSubstr("sets it too"));
    EXPECT_THAT(refusal({.free = {"tilt"}, .bounds = settings("tilt -20:0")}), HasSubstr("within -15:15"));
    EXPECT_THAT(refusal({.free = {"tilt"}}, "eumelanin 1"), HasSubstr("one value a row"));
    EXPECT_THAT(refusal({.free = {"tilt"}}, "beta_m 0.1:0.2"), HasSubstr("takes one value"));
}

TEST(MeasurementsFile, SkipsAndCountsMissingValues) {
    const ScratchFolder scratch;
    writeFile("m.dat", "phi theta value\n0 10 0.5\n10 10 ?\n20 ? 0.1\n30 10 NaN\n40 10 -0.001\n");
    const Measurements measurements = readMeasurements("m.dat", findModel("hair.azimuthal"), {});
    EXPECT_EQ(measurements.output, "total");
    EXPECT_EQ(measurements.skipped, 3);
    EXPECT_THAT(measurements.samples["phi"].values(), ElementsAre(0, 40));
    EXPECT_THAT(measurements.values.values(), ElementsAre(0.5, -0.001));
}

TEST(MeasurementsFile, AnUnclearColumnOfValuesIsRefused) {
    const ScratchFolder scratch;
    const auto refusal = [](const char* text) {
        writeFile("m.csv", text);
        return refusalOf([] { readMeasurements("m.csv", findModel("hair.azimuthal"), {}); });
    };
    EXPECT_EQ(refusal("Phi;Value (1/sr)\n1;0,5\n"), "no error");
    EXPECT_THAT(refusal("phi,reading\n1,2\n"), HasSubstr("named total or value"));
    EXPECT_THAT(refusal("phi,total,value\n1,2,3\n"), HasSubstr("both"));
    EXPECT_THAT(refusal("phi,r,tt\n1,2,3\n"), HasSubstr("--outputs"));
    EXPECT_THAT(refusal("phi,value\n1,high\n"), HasSubstr("line 2"));
}

}  // namespace
}  // namespace kerato::test
