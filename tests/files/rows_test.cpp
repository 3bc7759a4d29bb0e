#include "files/rows.h"

#include <sstream>

#include "report/figure.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

Samples read(const std::string& text) {
    std::istringstream stream(text);
    Rows rows(stream, "rows.csv", findModel("hair.azimuthal"));
    Samples samples;
    rows.read(samples, 0, 100);
    return samples;
}

TEST(Rows, AFileAsPeopleSaveItReadsAsTheCleanOne) {
    for (const char* text :
         {"phi,beta_n\n-12.5,0.3\n90,0.75\n", "\xEF\xBB\xBFphi,beta_n\r\n-12.5,0.3\r\n90,0.75",
          "phi,beta_n\r-12.5,0.3\r90,0.75\r", "phi;beta_n\n-12,5;0,3\n90;0,75\n", "PHI\tBeta N\n-12.5\t0.3\n90\t0.75\n",
          "  phi (deg)   beta-n\n -12.5  .3\n+90 \t 7.5e-1\n", "\"phi\", \"beta_n\"\n\"-12,5\", \"0.3\"\n90,0.75\n",
          "Sweep over phi at fixed eta\n2024\n\nphi [°],beta_n,\n-12.5,0.3,\n,,\n\n90,0.75\n",
          "# phi, theta, eta\nphi,beta_n\n# first\n−12.5,0.3\nphi,beta_n\n90,0.75\n",
          "name,phi,beta_n\n#1,-12.5,0.3\n#2,90,0.75\n", "# phi beta_n\n-12.5 0.3\n90 0.75\n",
          ",phi,total,label,beta_n\n0,-12.5,?,\"a, b\",0.3\n1,90,,c,0.75\n"}) {
        const Samples samples = read(text);
        EXPECT_THAT(samples["phi"].values(), ElementsAre(-12.5, 90)) << text;
        EXPECT_THAT(samples["beta_n"].values(), ElementsAre(0.3, 0.75)) << text;
    }
}

TEST(Rows, TakeRadiansAndRgb) {
    EXPECT_NEAR(read("phi (rad)\n1,5\n")["phi"].values()[0], 85.94367, 1e-5);
    const Samples samples = read("sigma_a.B,sigma_a.R,sigma_a.G\n3,1,2\n6,4,5\n");
    EXPECT_TRUE(samples.isRgb());
    EXPECT_THAT(samples["sigma_a"].values(), ElementsAre(1, 4, 2, 5, 3, 6));
}

TEST(Rows, WhatCannotBeReadIsRefusedByLineAndCause) {
    const auto refusal = [](const std::string& text) { return refusalOf([&] { read(text); }); };
    EXPECT_EQ(refusal("title\nphi,beta_n\n\n1,2\n"), "rows.csv, line 4: beta_n is '2', but must be from 0.02 to 1");
    EXPECT_THAT(refusal("phi,theta\n1,nan\n"), HasSubstr("theta is 'nan'"));
    EXPECT_THAT(refusal("phi,theta\n#DIV/0!,2\n"), HasSubstr("phi is '#DIV/0!'"));
    EXPECT_THAT(refusal("phi\n10\nphi,theta\n30,5\n"), HasSubstr("line 3"));
    EXPECT_THAT(refusal("phi,theta\n1\n"), HasSubstr("theta is ''"));
    EXPECT_THAT(refusal("phi,theta\n1,5,2,5\n"), HasSubstr("decimal commas"));
    EXPECT_THAT(refusal("phi,tehta\n1,2\n"), HasSubstr("did you mean theta?"));
    EXPECT_THAT(refusal("phi,theta_deg\n1,2\n"), HasSubstr("did you mean theta?"));
    EXPECT_THAT(refusal("phi,phi\n1,2\n"), HasSubstr("one column"));
    EXPECT_THAT(refusal("sigma_a.R,sigma_a.G\n1,2\n"), HasSubstr("sigma_a.B"));
    EXPECT_THAT(refusal("sigma_a (1/mm)\n1\n"), HasSubstr("per radius"));
    EXPECT_THAT(refusal("1,2\n3,4\n"), HasSubstr("no header"));
    EXPECT_THAT(refusal(std::string("\xFF\xFEp\0h\0i\0", 8)), HasSubstr("UTF-8"));
    EXPECT_THAT(refusal(""), HasSubstr("empty"));
}

TEST(Csv, TextStaysText) {
    EXPECT_EQ(csvText("plain"), "plain");
    EXPECT_EQ(csvText("a,\"b\""), "\"a,\"\"b\"\"\"");
    EXPECT_EQ(csvText("=1+1"), "'=1+1");
}

}  // namespace
}  // namespace kerato::test
