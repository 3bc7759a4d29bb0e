#include "report/page.h"

#include <fmt/format.h>

#include "model/text.h"
#include "report/costs.h"
#include "report/diagnosis_table.h"
#include "report/laws_table.h"

namespace kerato {
namespace {

constexpr std::string_view style = R"css(
body { font: 15px/1.5 Inter, system-ui, sans-serif; color: #1a1a1a; background: #fff; max-width: 1240px; margin: 2rem auto; padding: 0 1.25rem; }
h1 { font-size: 1.7rem; margin-bottom: .25rem; overflow-wrap: anywhere; }
h2 { font-size: 1.15rem; margin: 2.5rem 0 .25rem; }
p { color: #555; margin: .25rem 0 .75rem; max-width: 62rem; }
.cards { display: flex; flex-wrap: wrap; gap: 1rem; margin: 1.5rem 0; }
.card { border: 1px solid #ddd; border-radius: 8px; padding: .75rem 1.25rem; }
.card b { display: block; font-size: 2rem; line-height: 1.2; }
.card small { color: #555; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: 14px; }
th, td { text-align: left; padding: .3rem 1.25rem .3rem 0; border-bottom: 1px solid #e6e6e6; white-space: nowrap; }
th { border-color: #707070; }
img { max-width: 100%; height: auto; }
a { color: #0072b2; }
)css";

std::string escaped(std::string_view text) {
    std::string html;
    for (const char c : text)
        html += std::string_view("<>&\"'").find(c) != std::string_view::npos ? fmt::format("&#{};", static_cast<int>(c))
                                                                             : std::string(1, c);
    return html;
}

std::string tableOf(const TextTable& table) {
    std::string html = "<div class=scroll><table>\n";
    for (const auto& row : table) {
        html += "<tr>";
        for (const std::string& cell : row)
            html += fmt::format("<{0}>{1}</{0}>", &row == table.data() ? "th" : "td", escaped(cell));
        html += "</tr>\n";
    }
    return html + "</table></div>\n";
}

std::string headlineOf(const Report& report) {
    const Measure measure(report.comparison);
    std::string html = "<div class=cards>\n";
    for (std::size_t m = 0; m < report.errors.size(); ++m)
        html += fmt::format("<div class=card>{}<b>{}</b><small>{}; 95th percentile {}</small></div>\n",
                            escaped(report.comparison.candidates[m].model.name),
                            measure.text(report.errors[m].overall.misplacedLight), measure.name,
                            measure.text(report.errors[m].percentile95));
    html += "</div>\n<p>" + escaped(report.method) + "</p>\n";
    html += tableOf(errorTable(report.comparison, report.errors));
    if (const TextTable costs = costTable(report); costs.size() > 1) html += "<h2>Cost</h2>\n" + tableOf(costs);
    if (const TextTable laws = lawsTable(report); laws.size() > 1) html += "<h2>Laws</h2>\n" + tableOf(laws);
    if (report.diagnosis) {
        html += "<h2>Its texels</h2>\n" + tableOf(texelTable(*report.diagnosis));
        for (const std::string& line : verdictOf(*report.diagnosis)) html += "<p>" + escaped(line) + "</p>\n";
    }
    return html;
}

}  // namespace

std::string pageOf(const Report& report, const std::vector<Picture>& pictures) {
    const std::vector<Figure>& figures = report.figures;
    const Comparison& comparison = report.comparison;
    std::vector<std::string> names;
    for (std::size_t m = 0; m < report.namedModels; ++m) names.push_back(comparison.candidates[m].model.name);
    const std::string title = escaped(fmt::format("{} against {}", fmt::join(names, ", "), comparison.reference.name));

    std::string html = fmt::format(
        "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport content='width=device-width'>\n"
        "<title>{0}</title>\n<style>{1}</style>\n<h1>{0}</h1>\n<p>Over {2}.</p>\n{3}",
        title, style, escaped(describe(comparison.inputs.settings())), headlineOf(report));
    if (const auto& portrait = report.portrait) {
        html += fmt::format("<h2>In a picture</h2>\n<p>{}</p>\n", escaped(portrait->caption));
        if (!portrait->png.empty())
            html += fmt::format("<img alt='{}' src='data:image/png;base64,{}'>\n", escaped(portrait->caption),
                                base64(portrait->png));
    }
    for (std::size_t i = 0; i < figures.size(); ++i)
        html += fmt::format(
            "<h2>{0}</h2>\n<p><a href={2}.svg>SVG</a> · <a href={2}.png>PNG</a> · <a href={2}.csv>CSV</a></p>\n"
            "<img alt='{0}. {1}' style='zoom: 0.667' src='data:image/png;base64,{3}'>\n",
            escaped(figures[i].title), escaped(figures[i].caption), figures[i].name, base64(pictures[i].png));
    for (const Candidate& candidate : comparison.candidates)
        if (candidate.model.published)
            html += "<h2>Constants of " + escaped(candidate.model.name) + "</h2>\n" +
                    tableOf(constantsTable(candidate.model));
    return html + "</html>\n";
}

}  // namespace kerato
