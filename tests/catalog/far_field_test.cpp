// Tables in float against point evaluation in double, which sums another way on far more nodes.
#include <numeric>

#include "hair/accuracy.h"
#include "hair/azimuthal.h"
#include "hair/roughness.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

/// The largest difference as a fraction of the lobe's peak over φ. A peak that a float cannot hold is left out.
double worstOverPeak(const std::vector<double>& table, const std::vector<double>& exact, const Samples& samples) {
    const Shape& shape = samples.shape();
    Shape rows = shape;
    for (int axis = 0; axis < maxRank; ++axis)
        if (samples["phi"].shape().varies(axis)) rows.size[axis] = 1;
    std::vector<double> peaks(rows.count()), errors(rows.count());
    PerAxis position{};
    for (std::size_t i = 0; i < table.size(); ++i, shape.advance(position)) {
        if (!(table[i] >= 0)) return 1;
        const std::size_t row = offsetOf(position, rows.strides());
        peaks[row] = std::max(peaks[row], exact[i]);
        errors[row] = std::max(errors[row], std::abs(table[i] - exact[i]));
    }
    double worst = 0;
    for (std::size_t row = 0; row < peaks.size(); ++row)
        worst = std::max(worst, errors[row] / std::max(peaks[row], 1e-30));
    return worst;
}

class FarField : public DeviceTest {
  protected:
    /// Asked for alone, each output takes its own way through the solver.
    void expectWithin(const std::string& name, const std::string& inputs, double tolerance = defaultTolerance) {
        const Model& model = findModel(name);
        const Samples samples = samplesOf(model, inputs);
        std::vector<int> all(model.outputs.size());
        std::iota(all.begin(), all.end(), 0);
        Job reference(cpu(), Precision::reference);
        const Fields fields = evaluate(model, reference, samples, all);
        for (const int output : all) {
            const std::span<const double> exact = reference.read<double>(fields[output]);
            const std::vector<double> table =
                valuesOf(device(), Precision::single, model, samples, model.outputs[output].name, tolerance);
            EXPECT_LE(worstOverPeak(table, {exact.begin(), exact.end()}, samples), tolerance)
                << name << " " << inputs << " " << model.outputs[output].name;
        }
    }
};
KERATO_ON_EVERY_DEVICE(FarField);

TEST_P(FarField, HoldsItsToleranceAtEveryRoughness) {
    for (const char* detector : {"logistic", "gaussian"}) {
        for (const double betaN : {0.05, 0.1, 0.2, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0}) {
            const std::string inputs = fmt::format("phi 0:180:61 theta 0:90:7 beta_n {} detector {}", betaN, detector);
            expectWithin("hair.azimuthal", inputs + " sigma_a 0:12:3");
            expectWithin("hair.distribution", inputs);
        }
    }
}

TEST_P(FarField, HoldsItsToleranceAtEveryIndex) {
    for (const double eta : {1.0, 1.002, 1.05, 1.3, 2.0, 3.0})
        for (const double betaN : {0.05, 0.3, 0.7, 0.9})
            expectWithin("hair.azimuthal",
                         fmt::format("phi 0:180:46 theta 0:90:4 sigma_a 0:12:2 beta_n {} eta {}", betaN, eta));
}

TEST_P(FarField, HoldsOtherTolerances) {
    for (const double tolerance : {2e-5, 1e-3, 1e-2})
        for (const char* detector : {"logistic", "gaussian"})
            expectWithin("hair.azimuthal",
                         fmt::format("phi 0:180:46 theta 0:90:7 beta_n 0.05:1:9 detector {}", detector), tolerance);
}

TEST_P(FarField, TakesItsAxesInAnyOrderAndSize) {
    for (const char* inputs :
         {"phi 0:180:128 theta 0:90:20 beta_n 0.1:0.7:3", "phi 0:180:136 beta_n 0.1:0.6:5 theta 0:90:17",
          "theta 0:90:67 phi 0:180:33 sigma_a 0.1,0.5,2", "beta_n 0.1:0.6:3 theta -90:90:5 sigma_a 0:2:3 phi 180:0:150",
          "phi -180:180:72 theta 0:80:3", "phi 0:360:131 theta 0:80:3", "phi 3:200:68 theta 0:80:3",
          "phi 3:200:67 eta 1.2:2:3", "phi 0:180:24 theta 0:90:32 sigma_a 0:2:2 beta_n 0.2:0.5:3",
          "phi 0:180:2 theta 0:90:70", "phi 0:180:1001", "phi 0:180:32 color 0.1:0.9:4 beta_n 0.2:0.6:3",
          "phi -180:180:90 h -1:1:9 theta 0:90:4"})
        expectWithin("hair.azimuthal", inputs);
}

TEST_P(FarField, HoldsAlongALongAxisOfAbsorption) {
    for (const char* inputs : {"phi 0:180:32 theta 0:90:4 sigma_a 0:12:70 beta_n 0.05",
                               "sigma_a 0:4:33 phi 0:180:31 eta 1:3:3 beta_n 0.1:1:3",
                               "phi 0:180:32 eumelanin 0:8:24 theta 40 eta 1.002 detector gaussian"})
        expectWithin("hair.azimuthal", inputs);
}

TEST_P(FarField, HoldsForWholeFibers) {
    for (const char* model : {"hair.chiang", "hair.deon"})
        for (const char* inputs : {"theta_i -90:90:23 theta_o -90:90:9 phi 0:180:40 eumelanin 0.3",
                                   "phi 0:180:64 theta_i -90:90:11 theta_o -80:80:5 beta_n 0.05",
                                   "theta_i -60:60:9 phi 0:180:31 beta_n 0.1:1:4 beta_m 0.2:1:3"})
            expectWithin(model, inputs);
}

TEST(Quadrature, DoublingItChangesNothingPastTheTolerance) {
    for (const hair::Detector detector : {hair::Detector::logistic, hair::Detector::gaussian}) {
        for (const double betaN : {0.02, 0.05, 0.3, 0.7, 0.9, 1.0}) {
            for (const double tolerance : {1e-4, 1e-7}) {
                const double deviation = hair::azimuthalDeviation(betaN),
                             width = hair::panelWidthForDetector(detector, deviation, tolerance);
                hair::Lobes<double> peak{}, change{};
                for (int phi = 0; phi <= 180; phi += 3) {
                    const auto sum = [&](double panel) {
                        return hair::FarAzimuthal{detector, hair::Attenuation::physical}.operator()<double>(
                            {{0.7, 1.4025, 1}, panel, deviation, toRadians(phi)});
                    };
                    const hair::Lobes<double> once = sum(width), twice = sum(width / 2);
                    for (int p = 0; p < hair::lobeCount; ++p) {
                        peak[p] = std::max(peak[p], twice[p]);
                        change[p] = std::max(change[p], std::abs(once[p] - twice[p]));
                    }
                }
                for (int p = 0; p < hair::lobeCount; ++p)
                    EXPECT_LE(change[p], tolerance * peak[p]) << betaN << " lobe " << p;
            }
        }
    }
}

}  // namespace
}  // namespace kerato::test
