// A CSV file whose columns are inputs of a model, read a batch at a time.
#pragma once

#include "files/csv_reader.h"
#include "model/resolve.h"

namespace kerato {

class Rows {
  public:
    Rows(std::istream& stream, const std::string& name, const Model& model);

    /// The inputs that the file gives, to join those of the request. An RGB input is three columns: sigma_a.R, .G, .B.
    const Settings& settings() const { return settings_; }

    /// The columns that are neither inputs nor outputs. One that looks like a misspelled input is an error instead.
    const std::vector<std::string>& ignored() const { return ignored_; }

    /// Sets up to `most` more rows along one axis of the samples. It is false if there are none.
    bool read(Samples& samples, int axis, std::size_t most);

  private:
    struct Source {
        const Input* input;
        std::vector<std::size_t> columns;  ///< one, or three for R, G and B
        double factor;                     ///< to the input's unit
    };

    void addSource(const Input& input);
    double valueOf(const Source& source, std::size_t column) const;

    CsvReader reader_;
    std::vector<Source> sources_;
    Settings settings_;
    std::vector<std::string> ignored_;
};

}  // namespace kerato
