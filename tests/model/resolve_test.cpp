#include "tests/support/support.h"

namespace kerato::test {
namespace {

std::string valueIn(const Inputs& inputs, const std::string& name) {
    const Setting* setting = findNamed(inputs.settings(), name);
    return setting != nullptr ? toString(setting->value) : "absent";
}

std::vector<std::string> axesOf(const std::string& model, const std::string& given) {
    return namesOf(resolveTable(findModel(model), {settings(given)}).settingsOf<Axis>());
}

std::string refusalOfTable(const std::string& given) {
    return refusalOf([&] { resolveTable(findModel("hair.chiang"), {settings(given)}); });
}

TEST(Settings, AxesIncludeBothEndsExactly) {
    const Samples samples = samplesOf(findModel("hair.chiang"), "beta_m 0.1:1:10 theta_i 90:-90:3");
    EXPECT_EQ(samples["beta_m"].values().front(), 0.1);
    EXPECT_EQ(samples["beta_m"].values().back(), 1);
    EXPECT_THAT(samples["theta_i"].values(), ElementsAre(90, 0, -90));
}

TEST(Resolve, GivenAxesReplaceTheDefaultOnesInTheirOrder) {
    EXPECT_THAT(axesOf("hair.azimuthal", ""), ElementsAre("phi", "theta", "beta_n"));
    EXPECT_THAT(axesOf("hair.azimuthal", "sigma_a 0:1:4 phi 0:180:8"), ElementsAre("sigma_a", "phi"));
}

TEST(Resolve, AValueRemovesItsDefaultAxis) {
    EXPECT_THAT(axesOf("hair.azimuthal", "beta_n 0.3"), ElementsAre("phi", "theta"));
    EXPECT_THAT(axesOf("hair.albedo", "melanin 0.3"), ElementsAre("theta"));
    EXPECT_THAT(refusalOf([] { axesOf("karis.d-tt", "phi 3"); }), HasSubstr("needs an axis"));
}

TEST(Resolve, FlagsWinOverAMaterial) {
    const Settings material = settings("eumelanin 0.3 pheomelanin 2 beta_m 0.5");
    const Inputs mixed = resolvePoints(findModel("hair.azimuthal"), {settings("eumelanin 1"), material});
    EXPECT_EQ(valueIn(mixed, "eumelanin"), "1");
    EXPECT_EQ(valueIn(mixed, "pheomelanin"), "2");
    EXPECT_EQ(valueIn(mixed, "beta_m"), "absent");
    EXPECT_EQ(valueIn(resolvePoints(findModel("hair.azimuthal"), {settings("color 0.5"), material}), "pheomelanin"),
              "absent");
}

TEST(Resolve, ARoughnessFlagSetsEveryLobeOfAMaterial) {
    const Settings material = settings("beta_m_r 0.1 beta_n_r 0.2");
    const Inputs inputs = resolvePoints(findModel("hair.chiang"), {settings("beta_m_tt 0.4 beta_m 0.5"), material});
    EXPECT_EQ(valueIn(inputs, "beta_m_r"), "absent");
    EXPECT_EQ(valueIn(inputs, "beta_m_tt"), "0.4");
    EXPECT_EQ(valueIn(inputs, "beta_n_r"), "0.2");
}

TEST(Resolve, ADomainHasTheInputsOfBothModelsAndKeepsOtherDefaults) {
    const Inputs inputs = resolveDomain({&findModel("karis.d-tt"), &findModel("hair.distribution")},
                                        {settings("beta_n 0.2:0.4 theta 30")});
    EXPECT_EQ(valueIn(inputs, "phi"), "0:180");
    EXPECT_EQ(valueIn(inputs, "theta"), "30");
    EXPECT_EQ(valueIn(inputs, "beta_n"), "0.2:0.4");
}

TEST(Resolve, TheNearFieldIsMeasuredAllAround) {
    EXPECT_EQ(valueIn(resolveDomain({&findModel("hair.chiang")}, {settings("h 0.5")}), "phi"), "-180:180");
    EXPECT_EQ(valueIn(resolveTable(findModel("hair.azimuthal"), {settings("h 0.5")}), "phi"), "-180:180:128");
}

TEST(Resolve, ARefusalNamesTheInputTheValueAndWhatIsAllowed) {
    EXPECT_EQ(refusalOfTable("beta_m 0"), "beta_m is 0, but must be from 0.02 to 1");
    EXPECT_EQ(refusalOfTable("beta_m 1.2"), "beta_m is 1.2, but must be from 0.02 to 1");
    EXPECT_EQ(refusalOfTable("sigma_a 1,nan,1"), "sigma_a is 1,nan,1, but must be 0 or more per radius");
    EXPECT_THAT(refusalOfTable("phi inf"), HasSubstr("from -100000 to 100000 degrees"));
    EXPECT_THAT(refusalOfTable("theta_i -91:90:8"), HasSubstr("from -90 to 90 degrees"));
    EXPECT_THAT(refusalOfTable("theta_i nan:90:8"), HasSubstr("from -90 to 90 degrees"));
    EXPECT_THAT(refusalOfTable("beta_m 0,3"), HasSubstr("decimal point"));
    EXPECT_THAT(refusalOfTable("beta_m 0.1,0.2,0.3"), HasSubstr("takes one number"));
    EXPECT_THAT(refusalOfTable("eta jelly"), HasSubstr("not a number"));
    EXPECT_THAT(refusalOfTable("beta_x 0.3"), HasSubstr("did you mean beta_"));
    EXPECT_THAT(refusalOfTable("sigma_a 1 melanin 0.5"), HasSubstr("both set sigma_a"));
    EXPECT_THAT(refusalOfTable("redness 0.5"), HasSubstr("needs melanin"));
    EXPECT_THAT(refusalOfTable("phi 1 phi 2"), HasSubstr("given twice"));
    EXPECT_THAT(refusalOfTable("phi 0:180"), HasSubstr("0:180:64"));
}

TEST(Resolve, ARefusalOfASizeNamesTheLimit) {
    for (const char* count : {"0", "1", "-4", "2.5", "65537", "1e30", "nan"})
        EXPECT_THAT(refusalOfTable(std::string("phi 0:180:") + count), HasSubstr("2 to 65536"));
    EXPECT_THAT(refusalOfTable("phi 0:1:65536 theta_i 0:1:65536 theta_o 0:1:65536 tilt 0:1:65536"),
                HasSubstr("limit is 4294967296"));
    EXPECT_THAT(refusalOfTable("phi 0:1:2 theta_i 0:1:2 theta_o 0:1:2 tilt 0:1:2 h 0:1:2"), HasSubstr("limit is 4"));
}

TEST(Slabs, CoverAShapeOnceAndInOrder) {
    const Shape shape{{5, 7, 3, 2, 3, 1}};
    for (const std::size_t most : {1, 9, 15, 40, 200, 400, 10000}) {
        std::size_t next = 0;
        forEachSlab(shape, most, [&](const PerAxis& corner, const Shape& box) {
            EXPECT_EQ(offsetOf(corner, shape.strides()), next);
            EXPECT_LE(box.count(), std::max<std::size_t>(most, 3));
            next += box.count() / 3;
        });
        EXPECT_EQ(3 * next, shape.count());
    }
}

}  // namespace
}  // namespace kerato::test
