// The values of one quantity over a set of samples, on the host.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <tuple>
#include <utility>
#include <vector>

#include "model/shape.h"

namespace kerato {

/// Calls work(first, end) on runs that cover 0 to `count`. A long range is shared among the host's threads.
void forEachRun(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

class Column {
  public:
    Column(double value = 0) : Column({}, {value}) {}
    Column(const Shape& shape, std::vector<double> values)
        : shape_(shape), values_(std::make_shared<const std::vector<double>>(std::move(values))) {}

    static Column along(int axis, std::vector<double> values) {
        const Shape shape = Shape::along(axis, values.size());
        return {shape, std::move(values)};
    }

    /// value(0), value(1), … along one axis, in any order.
    template <class Function>
    static Column tabulate(int axis, std::size_t count, Function value) {
        std::vector<double> values(count);
        forEachRun(count, [&](std::size_t first, std::size_t end) {
            for (std::size_t i = first; i < end; ++i) values[i] = value(static_cast<double>(i));
        });
        return along(axis, std::move(values));
    }

    const Shape& shape() const { return shape_; }
    const std::vector<double>& values() const { return *values_; }
    double at(const PerAxis& position) const { return values()[offsetOf(position, shape_.strides())]; }
    double least() const { return *std::min_element(values_->begin(), values_->end()); }
    double greatest() const { return *std::max_element(values_->begin(), values_->end()); }

    /// The part that lies in a box of the samples.
    Column slice(const PerAxis& corner, Shape box) const {
        for (int axis = 0; axis < maxRank; ++axis)
            if (!shape_.varies(axis)) box.size[axis] = 1;
        const PerAxis strides = shape_.strides();
        const double* first = values_->data() + offsetOf(corner, strides);
        std::vector<double> values(box.count());
        PerAxis position{};
        for (double& value : values) {
            value = first[offsetOf(position, strides)];
            box.advance(position);
        }
        return {box, std::move(values)};
    }

  private:
    Shape shape_;
    std::shared_ptr<const std::vector<double>> values_;  ///< Copies share them.
};

/// function(a, b, …) at every position, in any order, over just the axes that the columns vary along.
template <class Function, std::same_as<Column>... Columns>
Column map(Function function, const Columns&... columns) {
    const Shape shape = (columns.shape() | ...);
    const std::tuple strides{columns.shape().strides()...};
    std::vector<double> values(shape.count());
    forEachRun(values.size(), [&](std::size_t first, std::size_t end) {
        PerAxis position = shape.position(static_cast<std::uint32_t>(first));
        for (std::size_t i = first; i < end; ++i, shape.advance(position))
            values[i] = std::apply(
                [&](const auto&... s) { return function(columns.values()[offsetOf(position, s)]...); }, strides);
    });
    return {shape, std::move(values)};
}

}  // namespace kerato
