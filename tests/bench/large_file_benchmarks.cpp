// How near a whole command comes to writing its file from memory.
#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "tests/bench/table.h"

namespace kerato::bench {

void addLargeFileBenchmarks(const std::string& device) {
    const std::string path =
        (std::filesystem::temp_directory_path() / fmt::format("kerato-{:08x}.exr", std::random_device()())).string();
    const auto command = [=](const std::string& words) {
        return [=] {
            if (std::system(fmt::format("kerato {} --device {} >/dev/null", words, device).c_str()) != 0)
                throw std::runtime_error("`kerato " + words + "` failed; is kerato on the PATH?");
            for (const char* suffix : {"", ".json"}) std::filesystem::remove(path + suffix);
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

}  // namespace kerato::bench
