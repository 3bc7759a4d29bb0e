// Each kind of file, as editors, spreadsheets and instruments save it, gives what the clean one does.
#include <regex>

#include "tests/support/shell.h"

namespace kerato::test {
namespace {

std::string replaced(const std::string& text, const char* pattern, const char* with) {
    return std::regex_replace(text, std::regex(pattern), with);
}

std::vector<std::string> fromAnyEditor(const std::string& text) {
    return {"\xEF\xBB\xBF" + text, replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"),
            "\n\n" + replaced(text, "\n", " \n\n"), text.substr(0, text.size() - 1)};
}

/// The file lies in a folder with a space and other scripts in its name, and FILE stands for it in the command.
void expectTheSame(const std::string& command, const std::string& name, const std::string& clean,
                   std::vector<std::string> variants) {
    const ScratchFolder scratch;
    const std::string path = "моя папка 髪/" + name;
    std::filesystem::create_directory(std::filesystem::path(path).parent_path());
    const auto resultOf = [&](const std::string& text) {
        writeFile(path, text);
        return outputOf(replaced(command, "FILE", ("'" + path + "'").c_str()));
    };
    const std::string expected = resultOf(clean);
    ASSERT_FALSE(expected.empty());
    for (const std::string& text : fromAnyEditor(clean)) variants.push_back(text);
    for (const std::string& text : variants) EXPECT_EQ(resultOf(text), expected) << text;
}

std::vector<std::string> fromAnySpreadsheet(const std::string& header, const std::string& rows) {
    const std::string all = header + rows, european = replaced(replaced(all, ",", ";"), "\\.", ",");
    return {european,
            "sep=;\n" + european,
            replaced(all, ",", "\t"),
            replaced(all, ",", "   "),
            replaced(all, "([^,\n]+)", "\"$1\""),
            "Goniometer run 7,,\n,,\n" + all + ",,\n",
            "# from the rig\n" + header + "# warm\n" + rows,
            replaced(replaced(header, "theta_i", "Theta I (deg)"), "phi", "PHI [°]") + rows,
            header + "deg,deg,-\n" + rows,
            header + "# warm\n[deg],[deg],\n" + rows,
            replaced(header, "phi", "phi / deg") + rows,
            "lock," + header + replaced(rows, "([^\n]+)", "5\" long,$1"),
            "lock," + header + replaced(rows, "([^\n]+)", "\"a \"\"b\"\",\nc\",$1"),
            header + replaced(rows, "1200\\.5", "\"1,200.5\""),
            replaced(european, "1200,5", "1.200,5"),
            replaced(european, "1200,5", "1\u00A0200,5")};
}

const std::string rows = "-20.5,10,0.25\n30.125,1200.5,0.4\n0,90,0.125\n";

TEST(SavedVariants, OfRows) {
    const std::string header = "theta_i,phi,beta_m\n";
    expectTheSame("kerato eval hair.karis --rows FILE", "Rows.CSV", header + rows, fromAnySpreadsheet(header, rows));
}

TEST(SavedVariants, OfMeasurements) {
    const std::string header = "theta_i,phi,value\n";
    expectTheSame("kerato compare hair.karis --against FILE", "m.csv", header + rows, fromAnySpreadsheet(header, rows));
}

TEST(SavedVariants, OfAMaterial) {
    const std::string command = "kerato eval hair.karis --material FILE";
    expectTheSame(command, "m.TOML", "sigma_a = [0.4, 0.8, 1.9]\nbeta_m = 0.25\n",
                  {"# mine\nBeta-M = '0.25'\n\"Sigma A\" = [\n  4e-1,\n  0.8,\n  1.9,\n]\n"});
    expectTheSame(command, "m.json", "{\"sigma_a\": [0.4, 0.8, 1.9],\n\"beta_m\": 0.25}\n",
                  {"// mine\n{\"BETA_M\": \"0.25\", \"description\": null, \"sigma_a\": [\"0.4\", \"0.8\", \"1.9\"]}"});
}

TEST(SavedVariants, OfARecipe) {
    expectTheSame("kerato bake FILE -o t.dds >log && cksum t.dds", "r.toml",
                  "[[table]]\nmodel = 'surface.dfg'\nchannels = ['scale']\n"
                  "axes = [{ input = 'n_dot_v', mapping = 'square-root', from = 0, to = 1, count = 4 }]\n",
                  {"format = '1'\n[Table]\nModel = 'Surface.DFG'\nChannels = 'Scale'\n"
                   "[[Table.Axes]]\nInput = 'N dot V'\nMapping = 'Square Root'\nFrom = 0.0\nTo = '1'\nCount = 4.0\n"});
}

TEST(SavedVariants, OfAFit) {
    expectTheSame("kerato eval FILE --phi 0:180:3", "f.json",
                  "{\"format\": 1,\n\"model\": \"hair.karis\", \"constants\": {\"backlit\": 1},\n\"inputs\": "
                  "{\"highlight\": \"exact\"}}\n",
                  {"/* mine */ {\"Inputs\": {\"Highlight\": \"Exact\"}, \"CONSTANTS\": {\"Backlit\": \"1\"}, "
                   "\"Model\": \"Hair.Karis\", "
                   "\"Format\": 1.0}"});
}

TEST(SavedVariants, ANumberThatCouldBeReadTwoWaysIsRefused) {
    const ScratchFolder scratch;
    const auto refusal = [](const std::string& text) {
        return shell("printf '" + text + "' | kerato eval hair.karis --rows -").err;
    };
    EXPECT_THAT(refusal("phi,beta_m\n\"1,200\",0.25\n"), AllOf(HasSubstr("line 2"), HasSubstr("thousands")));
    EXPECT_THAT(refusal("phi;beta_m\n1.200;0,25\n"), HasSubstr("thousands"));
    EXPECT_THAT(refusal("phi,beta_m\ndeg,mm\n10,0.25\n"), HasSubstr("is in 'mm'"));
}

}  // namespace
}  // namespace kerato::test
