// Point evaluation against values computed outside the project.
#include <fstream>

#include "files/rows.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

void expectToMeet(Device& device, const std::string& name, const std::string& file, double relative,
                  double absolute = 1e-8) {
    const std::string path = "tests/reference/" + file;
    const Model& model = findModel(name);
    std::ifstream inputs(path), outputs(path);
    Rows rows(inputs, path, model);
    Samples samples = resolvePoints(model, {rows.settings()}).samples();
    ASSERT_TRUE(rows.read(samples, 0, 1000));
    ASSERT_GE(samples.shape().count(), 24);

    CsvReader expected(outputs, path, namesOf(model.outputs));
    std::vector<std::vector<double>> values;
    for (const Output& output : model.outputs)
        if (rows.hasColumn(output.name))
            values.push_back(valuesOf(device, Precision::reference, model, samples, output.name));
    ASSERT_GE(values.size(), 2);
    for (std::size_t row = 0; expected.nextRow(); ++row) {
        for (std::size_t p = 0; p < values.size(); ++p) {
            const double exact = expected.number(expected.columns().size() - values.size() + p).value_or(-1);
            EXPECT_NEAR(values[p][row], exact, relative * exact + absolute)
                << file << " row " << row << " " << model.outputs[p].name;
        }
    }
}

using Reference = DeviceTest;
KERATO_ON_EVERY_DEVICE(Reference);

TEST_P(Reference, Chiang) {
    expectToMeet(device(), "hair.chiang", "chiang.csv", 1e-4);
}

TEST_P(Reference, Deon) {
    expectToMeet(device(), "hair.deon", "deon.csv", 1e-4);
}

TEST_P(Reference, PbrtNearField) {
    expectToMeet(device(), "hair.chiang", "pbrt-near.csv", 0.021);
}

TEST_P(Reference, PbrtFarField) {
    expectToMeet(device(), "hair.chiang", "pbrt-far.csv", 0.021);
}

TEST_P(Reference, EyeRefraction) {
    expectToMeet(device(), "eye.refraction", "eye-refraction.csv", 0, 1e-6);
}

TEST_P(Reference, SplitSum) {
    expectToMeet(device(), "surface.dfg", "dfg.csv", 0, 1e-6);
}

TEST_P(Reference, TissueSlabs) {
    expectToMeet(device(), "eye.tissue", "slab.csv", 0, 2e-3);
}

}  // namespace
}  // namespace kerato::test
