// Reads a table of text as people save it: with any common separator, any line ending, quotes, comments, empty rows, a
// title above the header, and units in it or under it.
#pragma once

#include <deque>
#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <vector>

#include "model/error.h"

namespace kerato {

struct CsvColumn {
    std::string name;  ///< canonical: "Beta N" is beta_n
    std::string unit;  ///< from "phi (deg)" or "phi [deg]", in lower case
};

class CsvReader {
  public:
    /// The header is the line near the top with the most names from `known`.
    CsvReader(std::istream& stream, std::string name, const std::vector<std::string>& known);

    const std::vector<CsvColumn>& columns() const { return columns_; }

    /// Steps to the next row of data. It is false at the end.
    bool nextRow();

    std::string_view cell(std::size_t column) const { return cells_[column]; }

    /// The cell as a number, with a decimal point or a decimal comma. Throws if it could be read two ways.
    std::optional<double> number(std::size_t column) const;

    /// An error that starts with the file and the current line.
    InputError error(std::string_view message) const {
        return InputError("{}, line {}: {}", name_, lineNumber_, message);
    }

  private:
    bool readLine(std::string& line);
    bool nextLine(std::string& line);
    void findHeader(const std::vector<std::string>& known);
    void takeUnitsRow();
    void findDecimalMarks();

    std::istream& stream_;
    std::string name_;
    std::deque<std::string> ahead_;  ///< lines that were read in the search for the header
    std::size_t lineNumber_ = 0;
    char separator_ = ',';
    bool hasDecimalPoints_ = false, hasDecimalCommas_ = false;  ///< beyond doubt, near the top
    std::vector<CsvColumn> columns_;
    std::vector<std::string> header_;
    std::string block_, line_, unquoted_;
    std::size_t taken_ = 0;                ///< of the block
    std::vector<std::string_view> cells_;  ///< in line_ or unquoted_
};

}  // namespace kerato
