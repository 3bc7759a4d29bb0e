// The points at which a model is evaluated.
//
// One form serves every command. A table gives each input an axis of its own, a file of rows puts all inputs on one
// axis, and a fit puts the light's direction on two axes and scattered materials on a third.
#pragma once

#include <map>
#include <string>

#include "model/column.h"
#include "model/setting.h"

namespace kerato {

inline Column colorColumn(const Rgb& rgb) {
    return Column::along(channelAxis, {rgb.begin(), rgb.end()});
}

class Samples {
  public:
    const Shape& shape() const { return shape_; }
    const std::map<std::string, Column>& columns() const { return columns_; }
    bool has(const std::string& input) const { return columns_.contains(input); }
    const Column& operator[](const std::string& input) const { return columns_.at(input); }
    Column valueOr(const std::string& input, double absent) const {
        return has(input) ? (*this)[input] : Column(absent);
    }
    bool isRgb() const { return shape_.varies(channelAxis); }

    void set(const std::string& input, Column column) {
        include(column.shape());
        columns_[input] = std::move(column);
    }

    bool hasImage(const std::string& input) const { return images_.contains(input); }
    std::shared_ptr<const Texture> image(const std::string& input) const { return images_.at(input).read(); }
    void setImage(const std::string& input, const Image& image) { images_[input] = image; }

    /// Grows the shape along axes that no input varies along.
    void include(const Shape& shape) { shape_ = shape_ | shape; }

    /// An input that is a choice holds the index of the chosen name.
    template <class Enum>
    Enum choice(const std::string& input) const {
        return static_cast<Enum>(static_cast<int>((*this)[input].values().front()));
    }

    Samples slice(const PerAxis& corner, const Shape& box) const {
        Samples part;
        part.shape_ = box;
        part.images_ = images_;
        for (const auto& [input, column] : columns_) part.columns_[input] = column.slice(corner, box);
        return part;
    }

    /// Up to `count` positions of one axis from `first` on, with all of the other axes.
    Samples slice(int axis, std::uint32_t first, std::uint32_t count) const {
        PerAxis corner{};
        corner[axis] = first;
        return slice(corner, shape_.with(axis, std::min(count, shape_.size[axis] - first)));
    }

  private:
    Shape shape_;
    std::map<std::string, Column> columns_;
    std::map<std::string, Image> images_;
};

}  // namespace kerato
