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

double one(const std::string& model, const std::string& inputs, const std::string& output) {
    return eval(model, inputs, output).front();
}

ModelErrors errorsOf(Device& device, const Model& model, const std::string& inputs) {
    const Comparison comparison = Comparison::of({model}, {}, {settings(inputs)}).headlines();
    return measureErrors(device, comparison, resolveLights(device, comparison)).front();
}

double integralOverLights(Device& device, Precision precision, const std::string& model, const std::string& inputs,
                          const std::string& output, const std::function<double(double, double)>& weight, int panels) {
    std::vector<double> nodes, weights;
    forEachNode(1, 1.0 / panels, 1.0 / panels, [&](double x, double w) {
        nodes.push_back(x);
        weights.push_back(w);
    });
    // Each half of the circle has a rule of its own, so that |φ| is smooth.
    const std::size_t count = nodes.size();
    const auto phiAt = [&](std::size_t i) { return pi * (i < count ? nodes[i] - 1 : nodes[i - count]); };
    const auto thetaAt = [&](std::size_t j) { return pi * (nodes[j] - 0.5); };
    Samples samples = samplesOf(findModel(model), inputs);
    samples.set(
        "phi", Column::tabulate(0, 2 * count, [&](double i) { return phiAt(static_cast<std::size_t>(i)) * 180 / pi; }));
    samples.set("theta_i",
                Column::tabulate(1, count, [&](double j) { return thetaAt(static_cast<std::size_t>(j)) * 180 / pi; }));
    const std::vector<double> values = valuesOf(device, precision, findModel(model), samples, output);
    double sum = 0;
    for (std::size_t j = 0; j < count; ++j)
        for (std::size_t i = 0; i < 2 * count; ++i)
            sum += values[j * 2 * count + i] * weight(thetaAt(j), phiAt(i)) * std::cos(thetaAt(j)) * weights[j] *
                   weights[i % count] * pi * pi;
    return sum;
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

void saveImage(const std::string& path, const RasterHeader& header, const std::vector<float>& texels) {
    OutputFiles files;
    writeImage(files, path, header, texels);
    files.commit();
}

std::string readFile(const fs::path& path) {
    EXPECT_TRUE(fs::exists(path)) << path;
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
