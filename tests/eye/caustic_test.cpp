#include <numeric>

#include "tests/support/support.h"

namespace kerato::test {
namespace {

std::vector<double> floats(Device& device, const char* name, const std::string& inputs, const char* output) {
    const Model& model = findModel(name);
    return valuesOf(device, Precision::single, model, samplesOf(model, inputs), output);
}

using Caustic = DeviceTest;
KERATO_ON_EVERY_DEVICE(Caustic);

TEST_P(Caustic, MeetsTheKnownValuesAtTheCenter) {
    for (const auto& [theta, known] : {std::pair(0, 1.251), std::pair(40, 1.053), std::pair(60, 0.823)})
        EXPECT_NEAR(floats(device(), "eye.caustic", fmt::format("theta {}", theta), "irradiance").front(), known,
                    0.005 * known);
}

TEST_P(Caustic, ATableHasLittleNoise) {
    const std::string table = "x -5.5:5.5:64 y 0:5.5:4 theta 0:120:16";
    const std::vector<double> usual = floats(device(), "eye.caustic", table, "irradiance");
    const std::vector<double> converged = floats(device(), "eye.caustic", table + " rays 6000", "irradiance");
    double noise = 0, signal = 0;
    for (std::size_t i = 0; i < usual.size(); ++i) {
        noise += sqr(usual[i] - converged[i]);
        signal += sqr(converged[i]);
    }
    RecordProperty("noise", fmt::format("{:.2g}", std::sqrt(noise / signal)));
    EXPECT_LT(std::sqrt(noise / signal), 0.005);
}

/// By rays that are traced forward, from a point light, and land within `reach` of the axis.
double fluxLetIn(double theta, double phi, const std::string& eye, double reach) {
    constexpr int side = 700;
    constexpr double cell = 11.6 / side, edge = 5.8 - cell / 2;
    const std::string inputs =
        fmt::format("x {0}:{1}:{2} y {0}:{1}:{2} theta {3} phi {4} {5}", -edge, edge, side, theta, phi, eye);
    const auto t = floats(cpu(), "eye.refraction", inputs, "transmittance");
    const auto u = floats(cpu(), "eye.refraction", inputs, "iris_x"),
               v = floats(cpu(), "eye.refraction", inputs, "iris_y");
    double flux = 0;
    for (int row = 0, i = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column, ++i) {
            if (t[i] == 0 || std::max(std::abs(u[i]), std::abs(v[i])) > reach) continue;
            const double x = column * cell - edge, y = row * cell - edge;
            const double lean =
                (x * cosDegrees(phi) + y * sinDegrees(phi)) / std::sqrt(sqr(7.72) - 0.74 * (sqr(x) + sqr(y)));
            flux += t[i] * (cosDegrees(theta) + lean * sinDegrees(theta)) * sqr(cell);
        }
    }
    return flux;
}

TEST(CausticFlux, OnTheIrisIsWhatWasLetIn) {
    for (const auto& [theta, slope] :
         {std::pair(0, 0), std::pair(45, 0), std::pair(80, 0), std::pair(100, 0), std::pair(60, 10)}) {
        const std::string eye = fmt::format("iris_slope {}", slope);
        const auto irradiance =
            floats(cpu(), "eye.caustic", fmt::format("x -7.98:7.98:400 y 0.02:7.98:200 theta {} {}", theta, eye),
                   "irradiance");
        const double onIris =
            2 * sqr(0.04) / cosDegrees(slope) * std::accumulate(irradiance.begin(), irradiance.end(), 0.0);

        // Four directions with the disc's own spread stand for it.
        const double away = std::numbers::sqrt2, polar = std::acos(cosDegrees(theta) * cosDegrees(away)) * 180 / pi;
        const double azimuth = std::atan2(sinDegrees(away), sinDegrees(theta) * cosDegrees(away)) * 180 / pi;
        const double letIn = (fluxLetIn(std::abs(theta - away), 0, eye, 8) + fluxLetIn(theta + away, 0, eye, 8) +
                              2 * fluxLetIn(polar, azimuth, eye, 8)) /
                             4;
        RecordProperty(fmt::format("theta{}", theta), fmt::format("{:.2g}", onIris / letIn - 1));
        EXPECT_NEAR(onIris / letIn, 1, 1e-3) << theta;
    }
}

TEST(CausticFocus, OfLightFromTheSideIsAtTheFarLimbus) {
    const std::vector<double> across = eval("eye.caustic", "x -6.5:6.5:261 theta 104", "irradiance");
    const auto peak = std::max_element(across.begin(), across.end());
    const double x = -6.5 + 0.05 * static_cast<double>(peak - across.begin());
    RecordProperty("peak", fmt::format("{:.3g} at {:.3g}", *peak, x));
    EXPECT_LT(x, -5);
    // The rays come in at about 7°, so across them this is a focus of more than tenfold.
    EXPECT_GT(*peak / sinDegrees(7), 10);
    EXPECT_EQ(*std::max_element(across.begin() + 130, across.end()), 0);
}

}  // namespace
}  // namespace kerato::test
