#include "texture/foreign_table.h"

#include <algorithm>

#include "files/sidecar.h"
#include "model/error.h"
#include "texture/table_model.h"

namespace kerato {
namespace {

std::optional<Layout> tiledAs(const Shape& shape, const RasterHeader& header) {
    const Layout layout{shape, std::max<std::size_t>(header.width / shape.size[0], 1)};
    const bool fits =
        layout.width() == header.width && layout.height() == header.rows() && layout.columns <= layout.slices();
    return fits && (header.depth == 0 || layout.sliceHeight() == header.height) ? std::optional(layout) : std::nullopt;
}

std::optional<Layout> layoutOf(const RasterHeader& header, const TableDescription& recipe) {
    const Shape flat = Shape::along(0, header.width).with(1, header.height), own = recipe.layout().shape;
    const auto rank = static_cast<int>(recipe.axes.size());
    if (rank < 3) return header.depth <= 1 ? std::optional(Layout{rank == 1 ? flat.with(1, 1) : flat}) : std::nullopt;
    if (rank == 3 && header.depth > 1) return Layout{flat.with(2, header.depth)};

    // The recipe's own order comes first, and then those that swapped axes would give.
    std::array order{0, 1, 2, 3};
    do {
        Shape shape;
        for (int axis = 0; axis < rank; ++axis) shape.size[axis] = own.size[order[axis]];
        if (const auto layout = tiledAs(shape, header)) return layout;
    } while (std::next_permutation(order.begin(), order.begin() + rank));
    const auto side = static_cast<std::size_t>(std::lround(std::cbrt(header.width * header.rows())));
    return rank == 3 ? tiledAs(Shape::along(0, side).with(1, side).with(2, side), header) : std::nullopt;
}

}  // namespace

ForeignTable readForeignTable(const std::filesystem::path& path, TableDescription recipe) {
    ImageFile file(path);
    const RasterHeader& header = file.header();
    const std::optional<Layout> layout = layoutOf(header, recipe);
    bool fits = layout.has_value();
    for (std::size_t axis = 0; fits && axis < recipe.axes.size(); ++axis)
        fits = layout->shape.size[axis] >= 2 && layout->shape.size[axis] <= maxAxisLength;
    if (!fits)
        throw InputError("{} is {} texels, which is no layout of {}, whose axes are {}", file.name(), sizeOf(header),
                         recipe.model.name, describe(recipe.axes));

    for (std::size_t axis = 0; axis < recipe.axes.size(); ++axis) recipe.axes[axis].count = layout->shape.size[axis];
    recipe.columns = layout->columns;
    const std::size_t channels = std::max(recipe.channelCount(), header.channels);
    Texture texture{.name = "table",
                    .layout = *layout,
                    .channels = channels,
                    .type = header.type,
                    .texels = withChannels(file.texels(), header.channels, channels),
                    .ranges = rangesOf(file, channels),
                    .file = path.filename().string(),
                    .isVolumeFile = header.depth > 1};
    texture.texels.resize(layout->width() * layout->height() * channels);
    return {file.name(), recipe, std::move(texture), header.transfer};
}

}  // namespace kerato
