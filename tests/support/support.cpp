#include "tests/support/support.h"

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>

#include "cpu/cpu_device.h"
#include "cuda/gpu_device.h"

namespace kerato::test {

namespace fs = std::filesystem;

Settings settings(const std::string& text) {
    std::istringstream words(text);
    Settings all;
    for (std::string name, value; words >> name >> value;) all.push_back(parseSetting(name, value));
    return all;
}

Device& cpu() {
    static const std::unique_ptr<Device> device = makeCpuDevice();
    return *device;
}

std::vector<double> valuesOf(Device& device, Precision precision, const Model& model, const Samples& samples,
                             const std::string& output, double tolerance) {
    Job job(device, precision, tolerance);
    const Field field = evaluate(model, job, samples, {model.outputIndex(output)}).front();
    const auto widened = [](auto values) { return std::vector<double>(values.begin(), values.end()); };
    return precision == Precision::single ? widened(job.read<float>(field)) : widened(job.read<double>(field));
}

Samples samplesOf(const Model& model, const std::string& inputs) {
    return resolvePoints(model, {settings(inputs)}).samples();
}

std::vector<double> eval(const std::string& model, const std::string& inputs, const std::string& output) {
    return valuesOf(cpu(), Precision::reference, findModel(model), samplesOf(findModel(model), inputs), output);
}

void forEachNode(double end, double firstWidth, double fullWidth, const std::function<void(double, double)>& visit) {
    forEachPanel(end, firstWidth, fullWidth, [&](const QuadraturePanel<double>& panel) {
        for (int node = 0; node < nodesPerPanel; ++node) visit(panel.position(node), panel.weight(node));
    });
}

std::string refusalOf(const std::function<void()>& call) {
    try {
        call();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

void DeviceTest::SetUp() {
    const std::string name = GetParam();
    const std::vector<std::string> sets = availableInstructionSets();
    if (name == "gpu") {
        try {
            device_ = makeGpuDevice(defaultThreadCount());
        } catch (const NoGpu& reason) {
            GTEST_SKIP() << reason.what();
        }
    } else if (name == "baseline" || std::find(sets.begin(), sets.end(), name) != sets.end()) {
        device_ = makeCpuDevice(defaultThreadCount(), name == "baseline" ? sets.back() : name);
    } else {
        GTEST_SKIP() << "this processor has no " << name;
    }
}

ScratchFolder::ScratchFolder()
    : path_(fs::temp_directory_path() / fmt::format("kerato-test-{}", std::random_device()())) {
    fs::create_directory(path_);
    fs::current_path(path_);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::current_path(previous_, ignored);
    fs::remove_all(path_, ignored);
}

void writeFile(const fs::path& path, std::string_view contents) {
    std::ofstream(path, std::ios::binary) << contents;
}

std::string readFile(const fs::path& path) {
    std::ostringstream contents;
    contents << std::ifstream(path, std::ios::binary).rdbuf();
    return contents.str();
}

std::vector<std::string> filesIn(const fs::path& folder) {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
        names.push_back(entry.path().filename().string());
    std::sort(names.begin(), names.end());
    return names;
}

}  // namespace kerato::test
