// How the CPU's path scales with its cores, and how near a whole command comes to writing its file.
#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "catalog/devices.h"
#include "tests/bench/table.h"

namespace kerato::bench {
namespace {

void addScaling(const std::string& name, const Table& table, Precision precision) {
    const int cores = defaultThreadCount();
    const auto nameFor = [&](int threads) { return fmt::format("scaling of {}: {} threads", name, threads); };
    for (const int threads : {1, cores}) {
        time(nameFor(threads), [=] {
            return [=, device = std::shared_ptr(makeCpuDevice(threads))] {
                Job job(*device, precision);
                table.compute(job);
            };
        });
    }
    // Ten times on sixteen cores.
    ratio(nameFor(1), nameFor(cores), Bound::atLeast, 0.625 * cores);
}

void addWholeCommand(const std::string& device) {
    const std::string path = (std::filesystem::temp_directory_path() / "kerato-large-table.exr").string();
    const auto command = [=](const std::string& words) {
        return [=] {
            if (std::system(fmt::format("kerato {} --device {} >/dev/null", words, device).c_str()) != 0)
                throw std::runtime_error("kerato must be on the PATH");
            std::filesystem::remove(path);
        };
    };
    const std::string name = "large table's file, " + device;
    time(name + ": start", [=] { return command("eval hair.karis"); });
    time(name + ": command", [=] {
        return command(
            "bake hair.azimuthal --phi 0:180:128 --theta 0:90:128 --beta-n 0.1:0.7:64 --sigma-a 0:4:64 --outputs "
            "r,tt,trt "
            "--precision float -o " +
            path);
    });
    time(name + ": start and write", [=] {
        return
            [=, bytes = std::make_shared<std::string>(3 * sizeof(float) * largeTable().samples.shape().count(), 'k')] {
                std::ofstream(path, std::ios::binary) << *bytes;
                command("eval hair.karis")();
            };
    });
    ratio(name + ": command", name + ": start and write", device == "gpu" ? Bound::atMost : Bound::none, 1.5,
          name + ": start");
}

}  // namespace

void addScalingBenchmarks(const std::string& device) {
    addWholeCommand(device);
    if (device != "cpu") return;
    addScaling("the large table", largeTable(), Precision::single);
    addScaling("64^3 hair.deon in double", Table("hair.deon", {}), Precision::reference);
    addScaling("eye.caustic", Table("eye.caustic", {}, {"irradiance"}), Precision::single);
    addScaling("hair.multiple", Table("hair.multiple", {{"paths", 16384.0}}, {"reflected"}), Precision::single);
}

}  // namespace kerato::bench
