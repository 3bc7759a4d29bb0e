#include "files/csv_reader.h"

#include <algorithm>
#include <array>
#include <utility>

#include "model/text.h"

namespace kerato {
namespace {

constexpr std::size_t longestLine = 1 << 16, headerSearchLines = 100;
constexpr std::string_view digits = "0123456789";

/// Whether three digits, and no more, follow a mark that one to three digits come before, the first of them not 0.
bool mayGroupThousands(std::string_view cell, char mark) {
    if (cell.starts_with('-')) cell.remove_prefix(1);
    const std::size_t at = cell.find_first_not_of(digits);
    return at >= 1 && at <= 3 && cell[at] == mark && cell[0] != '0' &&
           std::min(cell.find_first_not_of(digits, at + 1), cell.size()) == at + 4;
}

/// With a decimal point or a decimal comma. Before that mark, the other one or a space may set the thousands apart.
std::optional<double> decimalNumber(std::string_view cell) {
    std::string text(cell);
    for (const std::string_view space : {"\u00A0", "\u202F"})
        if (const std::size_t at = text.find(space); at != std::string::npos) text.replace(at, space.size(), " ");
    const std::size_t group = text.find_first_of("., "), last = text.find_last_of(".,");
    if (group != std::string::npos && mayGroupThousands(text, text[group]) &&
        (text[group] == ' ' || text[last] != text[group]))
        text.erase(group, 1);
    std::replace(text.begin(), text.end(), ',', '.');
    return parseNumber(text);
}

/// A space as the separator stands for any run of blanks. The cells of a line with quotes lie in `unquoted`.
/// It is false if the line ends inside quotes.
bool splitCells(std::string_view line, char separator, std::string& unquoted, std::vector<std::string_view>& cells) {
    constexpr char cellEnd = '\n';
    bool isQuoted = false;
    if (separator == ' ' || line.find('"') != std::string_view::npos) {
        unquoted.clear();
        bool hasJustClosed = false;
        for (const char c : separator == ' ' ? trimmed(line) : line) {
            // A quote opens only at the start of a cell: the one in 5" is an inch.
            const std::string_view cell = trimmed(std::string_view(unquoted).substr(unquoted.rfind(cellEnd) + 1));
            const bool reopens = std::exchange(hasJustClosed, c == '"' && isQuoted);
            if (c == '"' && (isQuoted || reopens || cell.empty()))
                isQuoted = !isQuoted;
            else if (isQuoted || (c != separator && (separator != ' ' || c != '\t')))
                unquoted += c;
            else if (separator != ' ' || !unquoted.ends_with(cellEnd))
                unquoted += cellEnd;
        }
        line = unquoted;
        separator = cellEnd;
    }
    cells.clear();
    for (std::size_t start = 0; start <= line.size();) {
        const std::size_t end = std::min(line.find(separator, start), line.size());
        cells.push_back(trimmed(line.substr(start, end - start)));
        start = end + 1;
    }
    return !isQuoted;
}

/// With spaces between columns, "phi (deg)" is still one.
std::vector<std::string> splitHeader(std::string_view line, char separator) {
    std::string unquoted;
    std::vector<std::string_view> cells;
    std::vector<std::string> joined;
    splitCells(line.substr(std::min(line.find_first_not_of('#'), line.size())), separator, unquoted, cells);
    for (const std::string_view cell : cells) {
        if (separator == ' ' && !joined.empty() && cell.find_first_of("([") == 0)
            joined.back() += cell;
        else
            joined.emplace_back(cell);
    }
    return joined;
}

bool isUnit(std::string_view cell) {
    constexpr std::array units{"deg",     "degree", "degrees", "°",    "rad",   "radian",
                               "radians", "mm",     "nm",      "1/sr", "sr^-1", "a.u."};
    return cell.find_first_of("([") == 0 || std::find(units.begin(), units.end(), lowerCase(cell)) != units.end();
}

CsvColumn parseColumn(std::string_view cell) {
    if (const std::size_t slash = cell.find('/');
        slash < cell.find_first_of("([") && isUnit(trimmed(cell.substr(slash + 1))))
        return {canonicalName(cell.substr(0, slash)), lowerCase(trimmed(cell.substr(slash + 1)))};
    const std::size_t open = cell.find_first_of("([");
    if (open == std::string_view::npos || cell.find_last_of(")]") != cell.size() - 1) return {canonicalName(cell), {}};
    return {canonicalName(cell.substr(0, open)), lowerCase(trimmed(cell.substr(open + 1, cell.size() - open - 2)))};
}

bool isComment(std::string_view line) {
    return trimmed(line).starts_with('#') || trimmed(line).starts_with("//");
}

/// Whether a line that starts with # is a row all the same: one with a label such as #1, or a spreadsheet's #DIV/0!.
bool isMarkedRow(const std::vector<std::string_view>& cells, std::size_t columns) {
    return cells.size() == columns && cells[0].size() > 1 && cells[0][0] == '#' &&
           cells[0].find_first_of(" \t") == std::string::npos;
}

/// How much a line looks like the header. A title or a comment may hold a known word, but is not made of them.
double headerScore(std::string_view line, char separator, const std::vector<std::string>& known) {
    double recognized = 0, others = 0;
    for (const std::string& cell : splitHeader(line, separator)) {
        if (parseNumber(cell)) return 0;
        if (cell.empty()) continue;
        ++(std::find(known.begin(), known.end(), parseColumn(cell).name) != known.end() ? recognized : others);
    }
    if ((separator == ' ' || isComment(line)) && recognized <= others) return 0;
    return isComment(line) ? recognized / 1000 : recognized;
}

}  // namespace

CsvReader::CsvReader(std::istream& stream, std::string name, const std::vector<std::string>& known)
    : stream_(stream), name_(std::move(name)) {
    for (std::string line; ahead_.size() < headerSearchLines && readLine(line);) ahead_.push_back(line);
    if (ahead_.empty()) throw InputError("{} is empty", name_);
    if (ahead_.front().starts_with("\xEF\xBB\xBF")) ahead_.front().erase(0, 3);
    findHeader(known);
    takeUnitsRow();
    findDecimalMarks();
}

bool CsvReader::readLine(std::string& line) {
    // The block always holds the next line whole, with the character after it.
    if (block_.size() - taken_ < longestLine + 2 && stream_) {
        block_.erase(0, std::exchange(taken_, 0));
        const std::size_t kept = block_.size();
        block_.resize(kept + 4 * longestLine);
        block_.resize(kept + stream_.read(&block_[kept], 4 * longestLine).gcount());
        if (stream_.bad()) throw InputError("cannot read {} to its end", name_);
        if (block_.find('\0') != std::string::npos)
            throw InputError("{} is not UTF-8 text; save it as CSV in UTF-8", name_);
    }
    const std::string_view rest = std::string_view(block_).substr(taken_, longestLine + 2);
    if (rest.empty()) return false;
    const std::size_t end =
        std::find_if(rest.begin(), rest.end(), [](char c) { return c == '\n' || c == '\r'; }) - rest.begin();
    if (end > longestLine) throw InputError("{} has a line longer than the limit of {} bytes", name_, longestLine);
    line = rest.substr(0, end);
    taken_ += std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size());
    return true;
}

void CsvReader::findHeader(const std::vector<std::string>& known) {
    double best = 0;
    for (std::size_t line = 0; line < ahead_.size(); ++line) {
        // Once a header has numbers under it, a better one further down must not turn them into a title.
        splitCells(ahead_[line], separator_, unquoted_, cells_);
        if (best > 0 && !isComment(ahead_[line]) && std::any_of(cells_.begin(), cells_.end(), decimalNumber)) break;

        // The semicolon comes first so that a single column, which any separator fits, may have decimal commas.
        for (const char separator : {';', ',', '\t', '|', ' '}) {
            const double score = headerScore(ahead_[line], separator, known);
            if (score <= best) continue;
            best = score;
            lineNumber_ = line + 1;
            separator_ = separator;
        }
    }
    if (best == 0)
        throw InputError("{} has no header in its first {} lines that names a column as one of {}", name_,
                         headerSearchLines, fmt::join(known, ", "));

    header_ = splitHeader(ahead_[lineNumber_ - 1], separator_);
    std::transform(header_.begin(), header_.end(), std::back_inserter(columns_), parseColumn);
    ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(lineNumber_));
}

/// Instruments put the units in a row of their own.
void CsvReader::takeUnitsRow() {
    const auto row = std::find_if(ahead_.begin(), ahead_.end(), [&](const std::string& line) {
        splitCells(std::string_view(line).substr(std::min(line.find_first_not_of('#'), line.size())), separator_,
                   unquoted_, cells_);
        const bool holdsUnits = cells_.size() == columns_.size() && std::any_of(cells_.begin(), cells_.end(), isUnit);
        return !trimmed(line).empty() && (!isComment(line) || holdsUnits);
    });
    if (row == ahead_.end()) return;
    const auto isValue = [](std::string_view cell) { return cell == "?" || (cell != "1" && decimalNumber(cell)); };
    if (std::any_of(cells_.begin(), cells_.end(), isValue) ||
        (std::none_of(cells_.begin(), cells_.end(), isUnit) && cells_.front() != "-"))
        return;
    lineNumber_ += row - ahead_.begin() + 1;
    if (separator_ == ' ' && cells_.size() != columns_.size())
        throw error(fmt::format("it has {} units for {} columns; write - for a column that has none", cells_.size(),
                                columns_.size()));
    for (std::size_t i = 0; i < std::min(cells_.size(), columns_.size()); ++i) {
        const std::string unit =
            cells_[i].find_first_of("([") == 0 ? parseColumn(cells_[i]).unit : lowerCase(cells_[i]);
        if (!unit.empty()) columns_[i].unit = unit;
    }
    ahead_.erase(ahead_.begin(), row + 1);
}

void CsvReader::findDecimalMarks() {
    for (const std::string& line : ahead_) {
        splitCells(line, separator_, unquoted_, cells_);
        for (const std::string_view cell : cells_) {
            const std::size_t last = cell.find_last_of(".,");
            if (last == std::string_view::npos || isComment(line) || !decimalNumber(cell)) continue;
            if (cell.find_first_of(".,") != last || !mayGroupThousands(cell, cell[last]))
                (cell[last] == '.' ? hasDecimalPoints_ : hasDecimalCommas_) = true;
        }
    }
}

bool CsvReader::nextLine(std::string& line) {
    if (!ahead_.empty()) {
        line = ahead_.front();
        ahead_.pop_front();
    } else if (!readLine(line)) {
        return false;
    }
    ++lineNumber_;
    return true;
}

bool CsvReader::nextRow() {
    const auto isEmpty = [](std::string_view cell) { return cell.empty(); };
    do {
        if (!nextLine(line_)) return false;
        // A spreadsheet's cell may have line breaks in it.
        for (std::string more; !splitCells(line_, separator_, unquoted_, cells_) && !isComment(line_);
             line_ += ' ' + more)
            if (line_.size() > longestLine || !nextLine(more)) throw error("a quote above this is never closed");
    } while ((isComment(line_) && !isMarkedRow(cells_, header_.size())) ||
             std::all_of(cells_.begin(), cells_.end(), isEmpty) ||
             std::equal(cells_.begin(), cells_.end(), header_.begin(), header_.end()));

    // Spreadsheets add and drop empty cells at the end of a row. A value under no name is a shifted row.
    const std::size_t named = header_.rend() - std::find_if_not(header_.rbegin(), header_.rend(), isEmpty);
    const std::size_t filled = cells_.rend() - std::find_if_not(cells_.rbegin(), cells_.rend(), isEmpty);
    if (filled > named || (separator_ == ' ' && filled < named))
        throw error(fmt::format("it has {} values, but the header names {} columns{}", filled, named,
                                separator_ == ',' ? "; with decimal commas, separate the columns by semicolons" : ""));
    cells_.resize(header_.size());
    return true;
}

std::optional<double> CsvReader::number(std::size_t column) const {
    const std::string_view cell = cells_[column];
    if (const char other = hasDecimalPoints_ ? ',' : '.'; hasDecimalPoints_ != hasDecimalCommas_ &&
                                                          mayGroupThousands(cell, other) &&
                                                          cell.find_first_of(".,") == cell.find_last_of(".,"))
        throw error(
            fmt::format("'{}' could be in thousands, since other numbers have a decimal {}; write it with no '{}'",
                        cell, hasDecimalPoints_ ? "point" : "comma", other));
    const auto plain = parseNumber(cell);
    return plain ? plain : decimalNumber(cell);
}

}  // namespace kerato
