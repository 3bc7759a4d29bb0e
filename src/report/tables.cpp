#include "report/tables.h"

#include <fmt/format.h>

#include <algorithm>

namespace kerato {

std::string aligned(const TextTable& table) {
    const auto characters = [](const std::string& text) {
        return static_cast<std::size_t>(
            std::count_if(text.begin(), text.end(), [](unsigned char c) { return (c & 0xC0U) != 0x80U; }));
    };
    std::vector<std::size_t> widths;
    for (const auto& row : table) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t c = 0; c < row.size(); ++c) widths[c] = std::max(widths[c], characters(row[c]));
    }
    std::string text;
    for (const auto& row : table) {
        for (std::size_t c = 0; c < row.size(); ++c)
            text += row[c] + std::string(widths[c] - characters(row[c]) + 2, ' ');
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

Measure::Measure(const Comparison& comparison)
    : name(comparison.reference.isLight ? "misplaced light" : "relative error"),
      bias(comparison.reference.isLight ? "energy" : "bias") {
    if (!comparison.isDistance()) return;
    name = "mean distance";
    unit = comparison.reference.position.unit;
}

std::string Measure::text(double value) const {
    return unit.empty() ? percent(value) : fmt::format("{:.3g} {}", value, unit);
}

TextTable errorTable(const Comparison& comparison, const std::vector<ModelErrors>& errors) {
    const Measure measure(comparison);
    TextTable table{{"model", "output", measure.name, measure.bias, comparison.isRelative() ? "relative rms" : "rms",
                     "worst", "worst at"}};
    for (std::size_t m = 0; m < errors.size(); ++m) {
        const auto addRow = [&](const std::string& model, const Error& error) {
            table.push_back({model, error.name, measure.text(error.misplacedLight),
                             (error.energyGain >= 0 ? "+" : "") + measure.text(error.energyGain),
                             fmt::format("{:.3g}", error.rms), fmt::format("{:.3g}", error.max),
                             describe(error.worstPoint)});
        };
        addRow(comparison.candidates[m].model.name, errors[m].overall);
        for (const Error& output : errors[m].outputs)
            if (output.name != errors[m].overall.name) addRow("", output);
    }
    return table;
}

TextTable constantsTable(const Model& fitted) {
    TextTable table{{"constant", fitted.constantsAre, "fitted", "meaning"}};
    for (std::size_t i = 0; i < fitted.constants.size(); ++i) {
        const Constant& constant = fitted.constants[i];
        table.push_back({constant.name, fmt::format("{:.5g}", fitted.published->constants[i].value),
                         fmt::format("{:.5g}", constant.value), constant.meaning});
    }
    return table;
}

std::string describe(const Settings& settings) {
    std::vector<std::string> parts;
    for (const Setting& setting : settings) {
        if (setting.as<PerRow>() != nullptr) continue;
        std::string value = toString(setting.value);
        if (const auto* rgb = setting.as<Rgb>()) value = fmt::format("{:.4g}", fmt::join(*rgb, ","));
        if (const auto* number = setting.as<double>())
            value = std::abs(*number) < 1e4 ? fmt::format("{:.4g}", *number) : fmt::format("{:.0f}", *number);
        if (const auto* range = setting.as<Range>()) value = fmt::format("{:.4g}:{:.4g}", range->low, range->high);
        parts.push_back(setting.name + ' ' + value);
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string percent(double fraction) {
    return std::abs(fraction) < 0.01 ? fmt::format("{:.2g}%", 100 * fraction) : fmt::format("{:.1f}%", 100 * fraction);
}

}  // namespace kerato
