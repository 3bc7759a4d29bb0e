// What the tests share: devices, evaluation in one call, and scratch folders.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "fitting/errors.h"
#include "image/image_file.h"
#include "model/error.h"
#include "model/named.h"
#include "model/resolve.h"

namespace kerato::test {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// From flags without their dashes: "phi 0:180:5 beta_n 0.3".
Settings settings(const std::string& text);

/// The best instruction set, on every core.
Device& cpu();

/// One output at every sample, with the first axis fastest and the channel slowest.
std::vector<double> valuesOf(Device& device, Precision precision, const Model& model, const Samples& samples,
                             const std::string& output, double tolerance = defaultTolerance);

Samples samplesOf(const Model& model, const std::string& inputs);

/// What `kerato eval` gives.
std::vector<double> eval(const std::string& model, const std::string& inputs, const std::string& output);

/// The first value of that.
double one(const std::string& model, const std::string& inputs, const std::string& output);

/// Of a model against what it stands in for.
ModelErrors errorsOf(Device& device, const Model& model, const std::string& inputs = "");

/// ∫ S weight(θ_i, φ) dω_i with the angles in radians, by Gauss-Legendre in both.
double integralOverLights(Device& device, Precision precision, const std::string& model, const std::string& inputs,
                          const std::string& output, const std::function<double(double, double)>& weight,
                          int panels = 12);

/// Calls visit(x, weight) at the nodes of a composite Gauss-Legendre rule on 0 to `end`.
void forEachNode(double end, double firstWidth, double fullWidth, const std::function<void(double, double)>& visit);

/// The message of the InputError that the call throws, or "no error".
std::string refusalOf(const std::function<void()>& call);

/// Runs once on each instruction set of the CPU and once on the GPU, and skips those that this machine lacks.
class DeviceTest : public ::testing::TestWithParam<const char*> {
  protected:
    void SetUp() override;
    Device& device() { return *device_; }

  private:
    std::unique_ptr<Device> device_;
};

#define KERATO_ON_EVERY_DEVICE(Suite)                                                           \
    INSTANTIATE_TEST_SUITE_P(On, Suite, ::testing::Values("baseline", "avx2", "avx512", "gpu"), \
                             [](const auto& test) { return test.param; })

/// A folder of its own for each test, which is also the working directory while it runs.
class ScratchFolder {
  public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

  private:
    std::filesystem::path previous_ = std::filesystem::current_path(), path_;
};

void writeFile(const std::filesystem::path& path, std::string_view contents);
void saveImage(const std::string& path, const RasterHeader& header, const std::vector<float>& texels);
std::string readFile(const std::filesystem::path& path);

/// The names in a folder, hidden ones too, sorted.
std::vector<std::string> filesIn(const std::filesystem::path& folder = ".");

}  // namespace kerato::test
