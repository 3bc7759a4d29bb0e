#include "files/rows.h"

#include <algorithm>

#include "catalog/catalog.h"
#include "model/named.h"
#include "model/text.h"

namespace kerato {
namespace {

constexpr const char* anyUnit = "any unit";
constexpr std::array channelSuffixes{".r", ".g", ".b"};

std::string withoutChannel(const std::string& name) {
    const auto ends = [&](const char* suffix) { return name.ends_with(suffix); };
    return std::any_of(channelSuffixes.begin(), channelSuffixes.end(), ends) ? name.substr(0, name.size() - 2) : name;
}

std::vector<std::string> columnNames(const Model& model) {
    std::vector<std::string> names = namesOf(model.inputs);
    for (const Output& output : model.outputs) names.push_back(output.name);
    names.emplace_back(anyValue);
    for (const Input& input : model.inputs)
        for (const char* suffix : channelSuffixes)
            if (input.channels == Channels::oneOrRgb) names.push_back(input.name + suffix);
    return names;
}

/// What turns a column's unit into the input's, if it can be turned.
std::optional<double> unitFactor(const std::string& unit, const Input& input) {
    const auto isOneOf = [&](std::initializer_list<std::string_view> names) {
        return std::find(names.begin(), names.end(), unit) != names.end();
    };
    if (unit == input.unit || input.unit == anyUnit || isOneOf({"", "-", "1", "none", "unitless", "dimensionless"}))
        return 1;
    if (input.isAngle() && isOneOf({"deg", "degree", "°", "\xB0"})) return 1;
    if (input.isAngle() && isOneOf({"rad", "radian", "radians"})) return toDegrees(1);
    return std::nullopt;
}

}  // namespace

Rows::Rows(std::istream& stream, const std::string& name, const Model& model)
    : reader_(stream, name, columnNames(model)) {
    std::vector<std::string> others;
    for (const CsvColumn& column : reader_.columns()) {
        const std::string base = withoutChannel(column.name);
        if (const Input* input = findNamed(model.inputs, base)) {
            if (findNamed(settings_, base) == nullptr) addSource(*input);
        } else if (!base.empty() && findNamed(model.outputs, base) == nullptr) {
            others.push_back(column.name);
        }
    }

    std::vector<std::string> unset = namesOf(model.inputs);
    std::erase_if(unset, [&](const std::string& input) { return findNamed(settings_, input) != nullptr; });
    const std::vector<std::string> known = namesOf(allInputs());
    for (const std::string& other : others) {
        ignored_.push_back(other);
        if (std::find(known.begin(), known.end(), other) != known.end()) continue;  // It is another model's.
        const auto extended = std::find_if(unset.begin(), unset.end(),
                                           [&](const std::string& input) { return other.starts_with(input + '_'); });
        if (const auto meant = extended != unset.end() ? *extended : nearestName(other, unset))
            throw reader_.error(
                fmt::format("the column '{}' is not an input of {}; did you mean {}?", other, model.name, *meant));
    }
    if (sources_.empty())
        throw reader_.error(fmt::format("no column is an input of {}; {}", model.name, suggestion("", unset)));
}

bool Rows::hasColumn(const std::string& name) const {
    return std::any_of(reader_.columns().begin(), reader_.columns().end(),
                       [&](const CsvColumn& column) { return withoutChannel(column.name) == name; });
}

void Rows::expectMeasured(const std::string& column) {
    addSource(measured_.emplace(Input{column, {}, {}, anyUnit, -1e30, 1e30}));
    settings_.pop_back();
    std::erase_if(ignored_, [&](const std::string& name) { return withoutChannel(name) == column; });
}

bool Rows::isIncomplete() const {
    constexpr std::array marks{"", "?", "-", "--", "na", "n/a", "nan", "-nan", "null", "none"};
    const auto isMissing = [&](std::size_t column) {
        const std::string cell = lowerCase(reader_.cell(column));
        return cell.starts_with('#') ||
               std::find(marks.begin(), marks.end(), cell) != marks.end();  // #N/A and the like
    };
    return std::any_of(sources_.begin(), sources_.end(), [&](const Source& source) {
        return std::any_of(source.columns.begin(), source.columns.end(), isMissing);
    });
}

void Rows::addSource(const Input& input) {
    if (!input.choices.empty())
        throw reader_.error(
            fmt::format("{} cannot change from row to row; give it as {}", input.name, flagOf(input.name)));
    const std::vector<CsvColumn>& all = reader_.columns();
    Source source{&input, {}, 1};
    std::string found;
    for (const std::string suffix : {"", ".r", ".g", ".b"}) {
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (all[i].name != input.name + suffix) continue;
            const auto factor = unitFactor(all[i].unit, input);
            if (!factor)
                throw reader_.error(
                    fmt::format("{} is in '{}', but must be {}", input.name, all[i].unit, input.allowed()));
            source.columns.push_back(i);
            source.factor = *factor;
            found += suffix.empty() ? "*" : suffix;
        }
    }
    if (found != "*" && found != ".r.g.b")
        throw reader_.error(fmt::format("give {0} as one column, or as {0}.R, {0}.G and {0}.B", input.name));
    settings_.push_back({input.name, PerRow{source.columns.size() == 3}});
    sources_.push_back(source);
}

double Rows::valueOf(const Source& source, std::size_t column) const {
    const Input& input = *source.input;
    const auto number = reader_.number(column);
    if (number && input.allows(*number * source.factor)) return *number * source.factor;
    throw reader_.error(fmt::format("{} is '{}', but must be {}{}", input.name, reader_.cell(column),
                                    number ? "" : "a number, ", input.allowed()));
}

bool Rows::read(Samples& samples, int axis, std::size_t most) {
    std::vector<std::vector<double>> byColumn(reader_.columns().size());
    std::size_t rows = 0;
    while (rows < most && reader_.nextRow()) {
        if (measured_ && isIncomplete()) {
            ++skipped_;
            continue;
        }
        for (const Source& source : sources_)
            for (const std::size_t column : source.columns) byColumn[column].push_back(valueOf(source, column));
        ++rows;
    }
    if (rows == 0) return false;

    for (const Source& source : sources_) {
        std::vector<double> values;
        for (const std::size_t column : source.columns)
            values.insert(values.end(), byColumn[column].begin(), byColumn[column].end());
        samples.set(source.input->name,
                    {Shape::along(axis, rows).with(channelAxis, source.columns.size()), std::move(values)});
    }
    return true;
}

}  // namespace kerato
