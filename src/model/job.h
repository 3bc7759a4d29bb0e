// Arrays on a device, and formulas run over them.
//
//     Job job(device, Precision::single);
//     const Field cosTheta = job.upload(map(cosDegrees, samples["theta"]));
//     const auto [etaPrime] = job.run(hair::EtaPrime(), {cosTheta, job.upload(1.4025)});
//     const std::span<const float> values = job.read<float>(etaPrime);
#pragma once

#include <bit>
#include <bitset>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "expression/program.h"
#include "model/column.h"
#include "model/device.h"
#include "model/formula_call.h"

namespace kerato {

/// The values of one quantity on a device. It lives as long as the Job that made it.
struct Field {
    void* data = nullptr;  ///< null when `uniform` holds the only value
    double uniform = 0;
    Shape shape{};
    int constant = -1;  ///< in place of both, the index of one of the call's constants
};

using Fields = std::vector<Field>;

/// The axes that any of them varies along.
Shape shapeOf(const Fields& fields);

/// Which outputs to compute.
using Wanted = std::bitset<maxOutputs>;

/// A formula's outputs in terms of its arguments and its constants.
using Expression = std::function<std::vector<Traced>(std::span<const Traced>, std::span<const Traced>)>;

/// A formula with its arguments, whatever its type.
struct Call {
    Formula formula;
    Fields arguments;
    int outputCount;
    Expression expression{};  ///< of a formula that can be fitted

    template <class F>
    Call(const F& f, const typename F::template Arguments<Field>& named)
        : formula(f), outputCount(kerato::outputCount<F>) {
        static_assert(argumentCount<F> <= maxArguments && constantCount<F> <= maxConstants &&
                      kerato::outputCount<F> <= maxOutputs);
        const auto flat = std::bit_cast<std::array<Field, argumentCount<F>>>(named);
        arguments.assign(flat.begin(), flat.end());
        if constexpr (Fittable<F>) {
            expression = [f](std::span<const Traced> x, std::span<const Traced> c) {
                const auto outputs = callFormula<Traced>(f, [&](int i) { return x[i]; }, [&](int i) { return c[i]; });
                return std::vector(outputs.begin(), outputs.end());
            };
        }
    }

    /// Of one output. `code` is the compiled expression.
    Call(const Code& code, Fields fields, Expression traced)
        : formula(Interpreted{code}), arguments(std::move(fields)), outputCount(1), expression(std::move(traced)) {}

    /// The axes that any argument varies along.
    Shape shape() const { return shapeOf(arguments); }
};

/// Tables stay within this fraction of each lobe's peak, unless asked otherwise.
inline constexpr double defaultTolerance = 1e-4;

/// And values in double, within this.
inline constexpr double referenceTolerance = 1e-7;

class Job {
  public:
    Job(Device& device, Precision precision, double tolerance = defaultTolerance);
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job();

    Device& device() const { return device_; }
    Precision precision() const { return precision_; }

    /// The error that a model's quadrature may have, as a fraction of a lobe's peak.
    double tolerance() const;

    /// The distance in values between the outputs of one run over this shape.
    static std::size_t outputStride(const Shape& shape) { return roundUp(shape.count(), padding); }

    Field allocate(const Shape& shape);
    Field upload(const Column& column);
    Code upload(const Program& program);

    /// A plain array, for a kernel that has its own layout.
    float* uploadFloats(const std::vector<float>& values);

    /// The outputs over `shape`, which must include the call's. One that is not wanted has no data.
    Fields run(const Call& call, const Shape& shape, const Wanted& wanted, std::span<const double> constants = {});

    /// Every output, over just the axes that the arguments vary along.
    template <class F>
    std::array<Field, outputCount<F>> run(const F& formula, const typename F::template Arguments<Field>& arguments) {
        const Call call(formula, arguments);
        const Fields fields = run(call, call.shape(), Wanted().set());
        std::array<Field, outputCount<F>> outputs;
        std::copy(fields.begin(), fields.end(), outputs.begin());
        return outputs;
    }

    /// The one result of a program, over the axes that its arguments vary along.
    Field compute(const Program& program, const Fields& arguments);

    /// The same of a function of Traced values, for arithmetic that is too small to be a formula.
    template <class Function, std::same_as<Field>... Arguments>
    Field map(const Function& function, const Arguments&... arguments) {
        int count = 0;
        const std::array variables{(static_cast<void>(arguments), Traced::variable(count++))...};
        return compute(Program::compile(Graph(std::vector{std::apply(function, variables)}), 0, count), {arguments...});
    }

    /// The field with a value in memory for every position of `shape`.
    Field expand(const Field& field, const Shape& shape);

    /// See GramMatrix.
    std::vector<double> gramMatrix(const Code& code, const Fields& arguments, std::span<const double> constants);

    Column download(const Field& field);

    /// The values of an expanded field, on the host. Real is float or double, as the job's precision is.
    template <class Real>
    std::span<const Real> read(const Field& field) {
        return {static_cast<const Real*>(onHost(field)), field.shape.count()};
    }

  private:
    std::size_t valueBytes() const { return precision_ == Precision::single ? sizeof(float) : sizeof(double); }
    std::byte* borrow(std::size_t values);
    const void* onHost(const Field& field);

    template <class Item>
    Item* uploadArray(const std::vector<Item>& items);

    Device& device_;
    Precision precision_;
    double tolerance_;
    std::vector<Device::Allocation> blocks_;
};

}  // namespace kerato
