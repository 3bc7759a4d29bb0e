#include "files/csv_reader.h"

#include <algorithm>

#include "model/text.h"

namespace kerato {
namespace {

constexpr std::size_t longestLine = 1 << 16, headerSearchLines = 100;

std::optional<double> decimalNumber(std::string text) {
    std::replace(text.begin(), text.end(), ',', '.');
    return parseNumber(text);
}

/// A space as the separator stands for any run of blanks.
void splitCells(std::string_view line, char separator, std::vector<std::string>& cells) {
    if (separator == ' ') line = trimmed(line);
    cells.assign(1, {});
    bool isQuoted = false;
    for (const char c : line) {
        if (c == '"') {
            isQuoted = !isQuoted;
        } else if (isQuoted || (c != separator && (separator != ' ' || c != '\t'))) {
            cells.back() += c;
        } else if (separator != ' ' || !cells.back().empty()) {
            cells.emplace_back();
        }
    }
    for (std::string& cell : cells)
        if (const std::string_view bare = trimmed(cell); bare.size() != cell.size()) cell = std::string(bare);
}

/// With spaces between columns, "phi (deg)" is still one.
std::vector<std::string> splitHeader(std::string_view line, char separator) {
    std::vector<std::string> cells, joined;
    splitCells(line.substr(std::min(line.find_first_not_of('#'), line.size())), separator, cells);
    for (const std::string& cell : cells) {
        if (separator == ' ' && !joined.empty() && cell.find_first_of("([") == 0)
            joined.back() += cell;
        else
            joined.push_back(cell);
    }
    return joined;
}

CsvColumn parseColumn(std::string_view cell) {
    const std::size_t open = cell.find_first_of("([");
    if (open == std::string_view::npos || cell.find_last_of(")]") != cell.size() - 1) return {canonicalName(cell), {}};
    return {canonicalName(cell.substr(0, open)), lowerCase(trimmed(cell.substr(open + 1, cell.size() - open - 2)))};
}

bool isComment(std::string_view line) {
    return trimmed(line).starts_with('#') || trimmed(line).starts_with("//");
}

/// Whether a line that starts with # is a row all the same: one with a label such as #1, or a spreadsheet's #DIV/0!.
bool isMarkedRow(const std::vector<std::string>& cells, std::size_t columns) {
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
}

bool CsvReader::readLine(std::string& line) {
    constexpr int end = std::char_traits<char>::eof();
    std::streambuf& buffer = *stream_.rdbuf();
    line.clear();
    if (buffer.sgetc() == end) return false;
    for (int c = buffer.sbumpc(); c != end && c != '\n'; c = buffer.sbumpc()) {
        if (c == '\r') {
            if (buffer.sgetc() == '\n') buffer.sbumpc();
            break;
        }
        if (c == '\0') throw InputError("{} is not UTF-8 text; save it as CSV in UTF-8", name_);
        if (line.size() == longestLine)
            throw InputError("{} has a line longer than the limit of {} bytes", name_, longestLine);
        line += static_cast<char>(c);
    }
    return true;
}

void CsvReader::findHeader(const std::vector<std::string>& known) {
    double best = 0;
    for (std::size_t line = 0; line < ahead_.size(); ++line) {
        // Once a header has numbers under it, a better one further down must not turn them into a title.
        splitCells(ahead_[line], separator_, cells_);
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
    if (best == 0) throw InputError("{} has no header that names a column as one of {}", name_, fmt::join(known, ", "));

    header_ = splitHeader(ahead_[lineNumber_ - 1], separator_);
    std::transform(header_.begin(), header_.end(), std::back_inserter(columns_), parseColumn);
    ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(lineNumber_));
}

bool CsvReader::nextRow() {
    const auto isEmpty = [](const std::string& cell) { return cell.empty(); };
    do {
        if (!ahead_.empty()) {
            line_ = ahead_.front();
            ahead_.pop_front();
        } else if (!readLine(line_)) {
            return false;
        }
        ++lineNumber_;
        splitCells(line_, separator_, cells_);
    } while ((isComment(line_) && !isMarkedRow(cells_, header_.size())) ||
             std::all_of(cells_.begin(), cells_.end(), isEmpty) || cells_ == header_);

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
    const auto plain = parseNumber(cells_[column]);
    return plain ? plain : decimalNumber(cells_[column]);
}

std::string csvText(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char c : text) cell += c == '"' ? "\"\"" : std::string(1, c);
    return cell.find_first_of(",\"\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace kerato
