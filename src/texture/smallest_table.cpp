// Linear filtering errs by about a sum of c / n², with a term for each axis. So the smallest table shares the error
// evenly among them, and shrinking whichever axis costs least, from a table that is too fine in all, ends near it.
#include "texture/smallest_table.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "fitting/errors.h"
#include "model/error.h"
#include "texture/table_model.h"
#include "texture/tabulation.h"

namespace kerato {
namespace {

using Counts = std::vector<std::uint32_t>;

constexpr double mostTexels = 1 << 24, mostCoreSeconds = 120;

double texelsOf(const Counts& counts) {
    return std::accumulate(counts.begin(), counts.end(), 1.0, std::multiplies());
}

/// It changes by one at least, as far as an axis can.
std::uint32_t scaled(std::uint32_t count, double factor) {
    const double intervals = (count - 1) * factor;
    return static_cast<std::uint32_t>(
        std::clamp<double>(1 + (factor > 1 ? std::ceil(intervals) : std::floor(intervals)), 2, maxAxisLength));
}

Counts scaled(Counts counts, double factor) {
    for (std::uint32_t& count : counts) count = scaled(count, factor);
    return counts;
}

class Search {
  public:
    Search(Device& device, TableDescription table) : device_(device), table_(std::move(table)) {}

    TableDescription sized(const Counts& counts) const {
        TableDescription table = table_;
        for (std::size_t axis = 0; axis < counts.size(); ++axis) table.axes[axis].count = counts[axis];
        table.columns = std::min(table.columns, table.layout().slices());
        return table;
    }

    bool isAffordable(const Counts& counts) const {
        const Layout layout = sized(counts).layout();
        return texelsOf(counts) <= mostTexels && layout.width() <= maxImageWidth && layout.height() <= maxImageHeight &&
               sized(counts).coreSeconds() <= mostCoreSeconds;
    }

    double errorOf(const Counts& counts) {
        measure({counts});
        return errors_[counts];
    }

    /// Of the tables that differ by this factor on one axis, the one with the least error.
    std::optional<Counts> bestNeighbor(const Counts& counts, double factor) {
        std::vector<Counts> neighbors;
        for (std::size_t axis = 0; axis < counts.size(); ++axis) {
            Counts neighbor = counts;
            neighbor[axis] = scaled(counts[axis], factor);
            if (neighbor != counts && (factor < 1 || isAffordable(neighbor))) neighbors.push_back(neighbor);
        }
        if (neighbors.empty()) return std::nullopt;
        measure(neighbors);
        return *std::min_element(neighbors.begin(), neighbors.end(),
                                 [&](const Counts& a, const Counts& b) { return errors_[a] < errors_[b]; });
    }

  private:
    /// Together, so that they share the exact model's values.
    void measure(std::vector<Counts> tables) {
        std::erase_if(tables, [&](const Counts& counts) { return errors_.contains(counts); });
        for (std::size_t file = 0; !tables.empty() && file < table_.byFile().size(); ++file) {
            std::vector<Model> models;
            for (const Counts& counts : tables) {
                TableDescription part = sized(counts).byFile()[file];
                Texture texture = tabulate(device_, part);
                models.push_back(tableModel("the table", part, std::move(texture)));
            }
            const Comparison comparison = Comparison::of(models, std::nullopt, {});
            if (file == grids_.size()) grids_.push_back(resolveLights(device_, comparison));
            const std::vector<ModelErrors> errors = measureErrors(device_, comparison, grids_[file]);
            for (std::size_t i = 0; i < tables.size(); ++i)
                errors_[tables[i]] = std::max(errors_[tables[i]], errors[i].overall.misplacedLight);
        }
    }

    Device& device_;
    TableDescription table_;
    std::vector<LightGrid> grids_;
    std::map<Counts, double> errors_;
};

Counts fineEnough(Search& search, Counts counts, double maxError, TexelType type) {
    while (search.errorOf(counts) > maxError) {
        const std::optional<Counts> next = search.bestNeighbor(counts, 2);
        // Where no one axis helps much, the lobes may still fall between the texels of several.
        const bool helps = next && search.errorOf(*next) < 0.9 * search.errorOf(counts);
        if (!helps && scaled(counts, 2) != counts && search.isAffordable(scaled(counts, 2)))
            counts = scaled(counts, 2);
        else if (next && search.errorOf(*next) < 0.99 * search.errorOf(counts))
            counts = *next;
        else
            throw std::runtime_error(fmt::format(
                "the error is still {:.3g} at {} texels, where the search ends; allow more than {}, narrow the axes{}",
                search.errorOf(counts), fmt::join(counts, " x "), maxError,
                type == TexelType::single ? "" : ", or take a finer --precision"));
    }
    return counts;
}

}  // namespace

SizedTable smallestTable(Device& device, const TableDescription& table, double maxError, const Progress& progress) {
    if (!(maxError > 0)) throw InputError("max-error is {}, but must be a fraction above 0", maxError);
    Search search(device, table);
    Counts counts = fineEnough(search, Counts(table.axes.size(), 5), maxError, table.type);
    if (const Counts finer = scaled(counts, 1.5); search.isAffordable(finer) && search.errorOf(finer) <= maxError)
        counts = finer;

    double step = 0.25;
    for (int stage = 1;; ++stage, step /= 4) {
        if (progress) progress(1 - 1.0 / (stage + 1));
        for (auto next = search.bestNeighbor(counts, 1 - step); next && search.errorOf(*next) <= maxError;
             next = search.bestNeighbor(counts, 1 - step))
            counts = *next;
        if (step * *std::max_element(counts.begin(), counts.end()) <= 1) break;
    }
    return {search.sized(counts), search.errorOf(counts)};
}

}  // namespace kerato
