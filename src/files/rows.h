// A CSV file whose columns are inputs of a model, read a batch at a time.
#pragma once

#include "files/csv_reader.h"
#include "model/resolve.h"

namespace kerato {

/// The name of a column of values that does not say which output they are.
inline constexpr const char* anyValue = "value";

class Rows {
  public:
    Rows(std::istream& stream, const std::string& name, const Model& model);

    /// The inputs that the file gives, to join those of the request. An RGB input is three columns: sigma_a.R, .G, .B.
    const Settings& settings() const { return settings_; }

    /// The columns that are neither inputs nor outputs. One that looks like a misspelled input is an error instead.
    const std::vector<std::string>& ignored() const { return ignored_; }

    /// Whether there is a column of this name, or one for a channel of it.
    bool hasColumn(const std::string& name) const;

    /// Makes read() set this column of values too, and skip the rows in which any cell that it needs is missing.
    void expectMeasured(const std::string& column);
    std::size_t skipped() const { return skipped_; }

    /// Sets up to `most` more rows along one axis of the samples. It is false if there are none.
    bool read(Samples& samples, int axis, std::size_t most);

  private:
    struct Source {
        const Input* input;
        std::vector<std::size_t> columns;  ///< one, or three for R, G and B
        double factor;                     ///< to the input's unit
    };

    void addSource(const Input& input);
    bool isIncomplete() const;
    double valueOf(const Source& source, std::size_t column) const;

    CsvReader reader_;
    std::vector<Source> sources_;
    Settings settings_;
    std::vector<std::string> ignored_;
    std::optional<Input> measured_;
    std::size_t skipped_ = 0;
};

}  // namespace kerato
