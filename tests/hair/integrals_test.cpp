// Dual scattering and ambient light are integrals of hair.chiang, and are held to a plain sum of it over the sphere.
#include "tests/support/support.h"

namespace kerato::test {
namespace {

const std::array materials{"sigma_a 0.3", "sigma_a 0 beta_m 0.9 beta_n 0.9 tilt -10",
                           "beta_m 0.12 beta_n 0.12 eta 1.3 beta_m_r 0.4 beta_n_tt 0.5 tint_trt 0.4"};

double integral(const std::string& inputs, const std::function<double(double, double)>& weight,
                const std::string& lobe = "total") {
    return integralOverLights(cpu(), Precision::reference, "hair.chiang", inputs, lobe, weight);
}

using Integrals = DeviceTest;
KERATO_ON_EVERY_DEVICE(Integrals);

/// The expected figures are from outside the project.
TEST_P(Integrals, DualScatteringHasItsKnownValues) {
    const Model& model = findModel("hair.dual-scattering");
    for (const Precision precision : {Precision::single, Precision::reference}) {
        const auto value = [&](const char* inputs, const char* output) {
            return valuesOf(device(), precision, model, samplesOf(model, inputs), output).front();
        };
        EXPECT_NEAR(value("sigma_a 0", "forward"), 0.78203, 6e-6);
        EXPECT_NEAR(value("sigma_a 0", "backward"), 0.21797, 6e-6);
        EXPECT_NEAR(value("sigma_a 0.5 theta 30", "forward"), 0.30568, 6e-6);
        EXPECT_NEAR(value("sigma_a 0.5 theta 30", "backward"), 0.10089, 6e-6);
    }
}

TEST_P(Integrals, TablesHoldTheirTolerance) {
    for (const char* name : {"hair.dual-scattering", "hair.ambient"}) {
        const Model& model = findModel(name);
        const Samples samples = samplesOf(model, "theta 0:90:10 beta_n 0.02:1:15 sigma_a 0:4:3 beta_m 0.02:1:3");
        for (const Output& output : model.outputs) {
            const std::vector<double> exact = valuesOf(cpu(), Precision::reference, model, samples, output.name);
            const std::vector<double> table = valuesOf(device(), Precision::single, model, samples, output.name);
            for (std::size_t i = 0; i < exact.size(); ++i)
                ASSERT_NEAR(table[i], exact[i], 1e-4 * std::max(1.0, std::abs(exact[i]))) << output.name << " " << i;
        }
    }
}

TEST(DualScattering, ForwardAndBackwardAreIntegralsOfChiang) {
    for (const std::string material : materials) {
        EXPECT_NEAR(one("hair.dual-scattering", material + " theta 50", "forward"),
                    integral(material + " theta_o 50", [](double, double phi) { return std::abs(phi) / pi; }), 1e-6);
        EXPECT_NEAR(one("hair.dual-scattering", material + " theta 50", "backward"),
                    integral(material + " theta_o 50", [](double, double phi) { return 1 - std::abs(phi) / pi; }),
                    1e-6);
    }
}

TEST(DualScattering, ShiftsAndVariancesAreThoseOfTheLight) {
    // Smooth hair seen straight on has lobes that are Gaussians in θ_i, to within their variance of 1 or 2%.
    const std::string material = "sigma_a 0.1 beta_m 0.1 tilt 3";
    for (const auto& [side, isForward] : {std::pair{std::string("forward"), true}, {"backward", false}}) {
        const auto share = [forward = isForward](double phi) {
            return forward ? std::abs(phi) / pi : 1 - std::abs(phi) / pi;
        };
        const double light = one("hair.dual-scattering", material, side);
        const double mean = integral(material, [&](double theta, double phi) { return theta * share(phi); }) / light;
        EXPECT_NEAR(one("hair.dual-scattering", material, side + "_shift"), mean, 0.02 * toRadians(3));
        const double spread = integral("sigma_a 0.1 beta_m 0.1 tilt 0",
                                       [&](double theta, double phi) { return theta * theta * share(phi); }) /
                              light;
        EXPECT_NEAR(one("hair.dual-scattering", material, side + "_variance") / spread, 1, 0.02);
    }
}

TEST(DualScattering, BackscatterIsTheSumOfItsPaths) {
    const double f = one("hair.dual-scattering", "sigma_a 0.05", "forward"),
                 b = one("hair.dual-scattering", "sigma_a 0.05", "backward");
    // In past i fibers, back out to the j-th, and in again to the k-th: equations 11 and 13 of the paper.
    double sum = 0;
    for (int i = 1; i < 80; ++i) {
        sum += b * std::pow(f, 2 * i);
        for (int j = 0; j < i; ++j)
            for (int k = j + 1; k < 80; ++k) sum += b * b * b * std::pow(f, 2 * (i - j - 1 + k));
    }
    EXPECT_NEAR(one("hair.dual-scattering", "sigma_a 0.05", "backscatter"), sum, 1e-9);
}

TEST(Ambient, LightsTheFiberAsTheProbeDoes) {
    // L = k + b·d + dᵀQd in the frame (N, B, T), with every coefficient in play and Q traceless.
    const double k = 1, bn = 0.3, bb = -0.7, bt = 0.5, qnn = 0.4, qtt = -0.9, qtn = 0.6, qtb = 0.2, qnb = -0.3;
    const auto probe = [&](double theta, double phi) {
        const double n = std::cos(theta) * std::cos(phi), b = std::cos(theta) * std::sin(phi), t = std::sin(theta);
        return k + bn * n + bb * b + bt * t + qnn * n * n + qtt * t * t - (qnn + qtt) * b * b +
               2 * (qtn * t * n + qtb * t * b + qnb * n * b);
    };
    for (const std::string material : materials) {
        for (const std::string theta : {"-35", "88"}) {
            const auto term = [&](const char* output) {
                return one("hair.ambient", fmt::format("{} theta {}", material, theta), output);
            };
            const double shaded = k * term("constant") + bt * term("tangent") + bn * term("normal") +
                                  qtt * term("tangent_tangent") + 2 * qtn * term("tangent_normal") +
                                  qnn * term("normal_normal");
            EXPECT_NEAR(shaded, integral(fmt::format("{} theta_o {}", material, theta), probe), 1e-6)
                << material << " " << theta;
        }
    }
}

}  // namespace
}  // namespace kerato::test
