// Point evaluation against values computed outside the project.
#include <fstream>

#include "files/rows.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

void expectToMeet(Device& device, const std::string& name, const std::string& file, double relative) {
    const std::string path = "tests/reference/" + file;
    const Model& model = findModel(name);
    std::ifstream inputs(path), outputs(path);
    Rows rows(inputs, path, model);
    Samples samples = resolvePoints(model, {rows.settings()}).samples();
    ASSERT_TRUE(rows.read(samples, 0, 1000));
    ASSERT_EQ(samples.shape().count(), 120);

    std::vector<std::vector<double>> values;
    for (const Output& output : model.outputs)
        values.push_back(valuesOf(device, Precision::reference, model, samples, output.name));
    CsvReader expected(outputs, path, namesOf(model.outputs));
    for (std::size_t row = 0; expected.nextRow(); ++row) {
        for (std::size_t p = 0; p < values.size(); ++p) {
            const double exact = expected.number(expected.columns().size() - values.size() + p).value_or(-1);
            EXPECT_NEAR(values[p][row], exact, relative * exact + 1e-8)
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

}  // namespace
}  // namespace kerato::test
