#include "model/job.h"

#include <limits>
#include <stdexcept>

namespace kerato {
namespace {

/// Moves the axes that `shape` varies along to the front, so that a kernel's innermost loop is never over one value.
PerAxis squeezed(const PerAxis& numbers, const Shape& shape, std::uint32_t filler) {
    PerAxis result;
    result.fill(filler);
    for (int axis = 0, kept = 0; axis < maxRank; ++axis)
        if (shape.varies(axis)) result[kept++] = numbers[axis];
    return result;
}

View viewOver(const Field& field, const Shape& shape) {
    return {field.data, field.uniform, squeezed(field.shape.strides(), shape, 0)};
}

Points pointsOf(const Fields& arguments, const Shape& shape, std::span<const double> constants) {
    if (shape.count() > std::numeric_limits<std::int32_t>::max())
        throw std::length_error("one kernel takes fewer than 2^31 points; work in slabs");
    Points points{{squeezed(shape.size, shape, 1)}, {}, {}};
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const Field& field = arguments[i];
        points.arguments.at(i) =
            viewOver(field.constant < 0 ? field : Field{.uniform = constants[field.constant]}, shape);
    }
    std::copy(constants.begin(), constants.end(), points.constants.begin());
    return points;
}

}  // namespace

Shape shapeOf(const Fields& fields) {
    Shape all;
    for (const Field& field : fields) all = all | field.shape;
    return all;
}

Job::Job(Device& device, Precision precision, double tolerance)
    : device_(device), precision_(precision), tolerance_(tolerance) {}

Job::~Job() {
    for (const Device::Allocation& block : blocks_) device_.giveBack(block);
}

double Job::tolerance() const {
    return precision_ == Precision::single ? tolerance_ : std::min(tolerance_, referenceTolerance);
}

std::byte* Job::borrow(std::size_t values) {
    blocks_.push_back(device_.borrow(values * valueBytes()));
    return static_cast<std::byte*>(blocks_.back().data);
}

Field Job::allocate(const Shape& shape) {
    return {borrow(outputStride(shape)), 0, shape};
}

Field Job::upload(const Column& column) {
    const std::vector<double>& values = column.values();
    if (values.size() == 1) return {nullptr, values.front(), {}};
    const Field field = allocate(column.shape());
    if (precision_ == Precision::reference) {
        device_.upload(field.data, values.data(), values.size() * sizeof(double));
        return field;
    }
    const auto staged = std::make_unique_for_overwrite<float[]>(device_.sharesHostMemory() ? 0 : values.size());
    float* floats = device_.sharesHostMemory() ? static_cast<float*>(field.data) : staged.get();
    forEachRun(values.size(),
               [&](std::size_t first, std::size_t end) { std::copy_n(&values[first], end - first, floats + first); });
    if (!device_.sharesHostMemory()) device_.upload(field.data, floats, values.size() * sizeof(float));
    return field;
}

template <class Item>
Item* Job::uploadArray(const std::vector<Item>& items) {
    if (items.empty()) return nullptr;
    blocks_.push_back(device_.borrow(roundUp(items.size(), padding) * sizeof(Item)));
    device_.upload(blocks_.back().data, items.data(), items.size() * sizeof(Item));
    return static_cast<Item*>(blocks_.back().data);
}

float* Job::uploadFloats(const std::vector<float>& values) {
    return uploadArray(values);
}

Code Job::upload(const Program& program) {
    Code code = program.code();
    code.instructions = uploadArray(program.instructions);
    code.numbers = uploadArray(program.numbers);
    code.results = uploadArray(program.results);
    return code;
}

Fields Job::run(const Call& call, const Shape& shape, const Wanted& wanted, std::span<const double> constants) {
    Pointwise work{pointsOf(call.arguments, shape, constants), precision_, {}};
    const std::size_t planes = (wanted << (maxOutputs - call.outputCount)).count();
    std::byte* next = borrow(planes * outputStride(shape));
    Fields outputs(call.outputCount);
    for (int i = 0; i < call.outputCount; ++i) {
        if (!wanted[i]) continue;
        outputs[i] = {next, 0, shape};
        work.outputs[i] = next;
        next += outputStride(shape) * valueBytes();
    }
    device_.run(call.formula, work);
    return outputs;
}

Field Job::compute(const Program& program, const Fields& arguments) {
    const Call call(upload(program), arguments, {});
    return run(call, call.shape(), Wanted().set()).front();
}

Field Job::expand(const Field& field, const Shape& shape) {
    if (field.data != nullptr && field.shape == shape) return field;
    return run(Call(Copy(), {field}), shape, Wanted().set()).front();
}

std::vector<double> Job::gramMatrix(const Code& code, const Fields& arguments, std::span<const double> constants) {
    return device_.run(GramMatrix{pointsOf(arguments, shapeOf(arguments), constants), code});
}

Column Job::download(const Field& field) {
    if (field.data == nullptr) return field.uniform;
    const auto widened = [&](auto values) { return Column(field.shape, {values.begin(), values.end()}); };
    return precision_ == Precision::single ? widened(read<float>(field)) : widened(read<double>(field));
}

const void* Job::onHost(const Field& field) {
    if (device_.sharesHostMemory()) return field.data;
    const std::size_t bytes = field.shape.count() * valueBytes();
    blocks_.push_back(device_.borrow(bytes, Device::Memory::download));
    device_.download(blocks_.back().data, field.data, bytes);
    return blocks_.back().data;
}

}  // namespace kerato
