#include <ceres/jet.h>

#include <random>

#include "expression/cost.h"
#include "expression/gradient.h"
#include "expression/program.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

std::vector<Traced> variables(int count) {
    std::vector<Traced> all;
    for (int i = 0; i < count; ++i) all.push_back(Traced::variable(i));
    return all;
}

/// Every variable is taken as a constant of the program.
std::vector<double> run(const std::vector<Traced>& results, const std::vector<double>& values) {
    const Program program = Program::compile(Graph(results), static_cast<int>(values.size()), 0);
    std::vector<double> slots(program.slots.all), found;
    for (int slot = 0; slot < program.slots.uniform(); ++slot)
        slots[slot] = program.code().uniformValue(slot, values.data());
    execute<double, 1>(program.code(), [&](std::size_t slot, int /*lane*/) -> double& { return slots.at(slot); });
    for (const int slot : program.results) found.push_back(slots[slot]);
    return found;
}

TEST(Gradient, AgreesWithCeresJets) {
    using Jet = ceres::Jet<double, 3>;
    const auto smooth = [](const auto& x, const auto& y, const auto& z) {
        return exp(x * y) / (log(y) + sqrt(z)) - abs(-x) * sin(y - z) + cos(x) / sqrt(y);
    };
    const std::vector<Traced> v = variables(3);
    const Traced traced = smooth(v[0], v[1], v[2]) + Traced::apply(Operation::asin, {v[1]}) *
                                                         Traced::apply(Operation::acos, {v[1] / v[2]}) *
                                                         Traced::apply(Operation::atan, {v[0]});
    for (const double at : {-1.3, 0.4}) {
        const Jet x(at, 0), y(0.7, 1), z(2.1, 2), jet = smooth(x, y, z) + asin(y) * acos(y / z) * atan(x);
        EXPECT_NEAR(run({traced}, {at, 0.7, 2.1}).front(), jet.a, 1e-14);
        const std::vector<double> slopes = run(gradient(traced, v), {at, 0.7, 2.1});
        for (int i = 0; i < 3; ++i) EXPECT_NEAR(slopes[i], jet.v[i], 1e-14);
    }
}

TEST(Gradient, GuardedFunctionsAreFlatWhereTheyClamp) {
    const std::vector<Traced> x = variables(1);
    const auto slope = [&](const Traced& f, double at) { return run(gradient(f, x), {at}).front(); };
    EXPECT_EQ(slope(safeSqrt(x[0]), -0.5), 0);
    EXPECT_EQ(slope(sqrt(max(x[0], 0)), 0), 0);
    EXPECT_EQ(slope(safeSqrt(x[0]), 4), 0.25);
    EXPECT_EQ(slope(saturate(x[0]), 1.5), 0);
    EXPECT_EQ(slope(saturate(x[0]), 0.5), 1);
    EXPECT_EQ(slope(min(x[0], 2) * select(x[0] < 1, x[0], Traced(3)), 0.25), 0.5);
}

TEST(Gradient, OfEveryApproximationAgreesWithFiniteDifferences) {
    for (const Model& model : allModels()) {
        if (model.constants.empty()) continue;
        const bool hasLight = findNamed(model.inputs, "theta_i") != nullptr;
        Job job(cpu(), Precision::reference);
        const Call call = model.formula(job, samplesOf(model, hasLight ? "theta_i -23 theta_o 31 phi 70" : ""));
        std::vector<Traced> arguments;
        for (const Field& field : call.arguments)
            arguments.emplace_back(field.data != nullptr ? job.read<double>(field).front() : field.uniform);
        const std::vector<Traced> constants = variables(static_cast<int>(model.constants.size()));
        const Traced value = call.expression(arguments, constants).back();

        const std::vector<double> slopes = run(gradient(value, constants), model.constantValues());
        for (std::size_t c = 0; c < slopes.size(); ++c) {
            const auto moved = [&](double step) {
                std::vector<double> values = model.constantValues();
                values[c] += step;
                return job.read<double>(job.run(call, call.shape(), Wanted().set(), values).back()).front();
            };
            EXPECT_NEAR(slopes[c], (moved(1e-6) - moved(-1e-6)) / 2e-6, 1e-8 + 1e-7 * std::abs(slopes[c]))
                << model.name << ' ' << model.constants[c].name;
        }
    }
}

TEST(Traced, SimplifyingNeverChangesAValue) {
    std::mt19937 random(4);
    const std::vector<double> at{0.3, -1.7};
    for (int trial = 0; trial < 2000; ++trial) {
        std::vector<Traced> terms = variables(2);
        std::vector<double> values = at;
        for (const double number : {0.0, 1.0, -1.0, 0.5, -2.5}) {
            terms.emplace_back(number);
            values.push_back(number);
        }
        for (int step = 0; step < 8; ++step) {
            const std::size_t a = terms.size() - 1 - random() % 3, b = random() % terms.size(), kind = random() % 8;
            const auto next = [&]<class T>(const T& x, const T& y) {
                return std::array<T, 8>{x + y, y + x, x - y, y - x, x * y, -x, y / sqrt(sqr(x) + 1), cos(x)}[kind];
            };
            terms.push_back(next(terms[a], terms[b]));
            values.push_back(next(values[a], values[b]));
        }
        const std::vector<double> found = run(terms, at);
        for (std::size_t i = 0; i < values.size(); ++i)
            ASSERT_NEAR(found[i], values[i], 1e-12 * (1 + std::abs(values[i]))) << trial;
    }
}

TEST(Cost, CountsAsAGpuDoes) {
    const Traced x = Traced::variable(0), y = Traced::variable(1), color = Traced::variable(2, "color", 3);
    const auto count = [](const Traced& value) {
        const Cost cost = costOf(Graph(std::vector{value}));
        return std::pair(cost.arithmetic, cost.transcendentals);
    };
    EXPECT_EQ(count(saturate(-abs(x * y + 2))), std::pair(1, 0));
    EXPECT_EQ(count(x * y + max(y * x, x)), std::pair(3, 0));  // The product is taken once, and so cannot fuse.
    EXPECT_EQ(count(2 * (3 * x) * sqrt(Traced(4))), std::pair(1, 0));
    EXPECT_EQ(count(1 / sqrt(x)), std::pair(0, 1));
    EXPECT_EQ(count(exp(x - color * y)), std::pair(3, 3));
    EXPECT_EQ(count(dot(color, color) + color / x), std::pair(9, 1));
    EXPECT_EQ((Cost{3, 2}.operations()), 11);
}

using Gram = DeviceTest;
KERATO_ON_EVERY_DEVICE(Gram);

/// Cosines at the midpoints of 0 to π are orthogonal.
TEST_P(Gram, SumsEveryProductOverAnyNumberOfPoints) {
    for (const auto& [points, results] :
         {std::pair(1000003, 3), std::pair(77, GramMatrix::maxResults), std::pair(257, 13)}) {
        const std::vector<Traced> v = variables(2);
        std::vector<Traced> row{v[0]};
        while (std::ssize(row) < results) row.push_back(row.size() * v[0] * cos(row.size() * v[1]));
        Job job(device(), Precision::single);
        const Field x = job.upload(Column::tabulate(1, points, [n = points](double i) { return pi * (i + 0.5) / n; }));
        const std::vector<double> sums =
            job.gramMatrix(job.upload(Program::compile(Graph(row), 1, 1)), {x}, std::array{2.0});
        for (int i = 0; i < results; ++i)
            for (int j = 0; j <= i; ++j)
                ASSERT_NEAR(sums[triangleIndex(i, j)] / points / std::max(i, 1) / std::max(j, 1),
                            i == j ? 2 + 2 * static_cast<int>(i == 0) : 0, 1e-4)
                    << i << ' ' << j;
    }
}

}  // namespace
}  // namespace kerato::test
