#include "catalog/devices.h"

#include "cuda/gpu_device.h"
#include "fitting/fit.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

TEST(Devices, AShortJobNeverWaitsForAGpu) {
    EXPECT_THAT(makeDevice({}, 0.01)->description(), HasSubstr("CPU"));
}

TEST(Devices, AJobThatWaitsForItsWriterLeavesItACore) {
    const auto threadsFor = [](int threads, double coreSeconds) {
        return makeDevice({DeviceKind::cpu, threads}, coreSeconds, 1)->hostThreads();
    };
    EXPECT_LT(threadsFor(16, 1), 16);
    EXPECT_EQ(threadsFor(16, 100), 16);
    EXPECT_EQ(threadsFor(1, 0.1), 1);
}

using ShortOfMemory = DeviceTest;
INSTANTIATE_TEST_SUITE_P(On, ShortOfMemory, ::testing::Values("gpu"), [](const auto& test) { return test.param; });

TEST_P(ShortOfMemory, AJobStillFinishesWithTheSameValues) {
    const Model& model = findModel("hair.chiang");
    const Samples samples = samplesOf(model, "theta_i -90:90:200 theta_o -90:90:200 phi 0:180:100");
    const Comparison comparison = Comparison::of({findModel("hair.karis")}, std::nullopt, {});
    const auto results = [&](Device& gpu) {
        return std::pair(valuesOf(gpu, Precision::single, model, samples, "total"),
                         fit(gpu, comparison, {.samples = 50000}).model.constantValues());
    };
    const auto expected = results(*makeGpuDevice(2));

    // Another device stands for another program.
    std::vector<Device::Allocation> taken;
    for (std::size_t bytes = std::size_t{1} << 36; bytes >= 1 << 21; bytes /= 2)
        while (freeGpuMemory() > bytes + (1 << 23)) taken.push_back(device().borrow(bytes));
    EXPECT_LT(freeGpuMemory(), samples.shape().count() * sizeof(float));
    EXPECT_TRUE(results(*makeGpuDevice(2)) == expected);
    for (const Device::Allocation& block : taken) device().giveBack(block);
}

}  // namespace
}  // namespace kerato::test
