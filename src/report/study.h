// What the makers of figures share. They know inputs by their roles and units, and never by name.
#pragma once

#include "fitting/errors.h"
#include "report/figure.h"
#include "report/tables.h"

namespace kerato {

struct Study {
    Device& device;
    const Comparison& comparison;
    LightGrid grid;

    /// Evenly spaced points of a range, ends included or at cell midpoints.
    enum class Points : unsigned char { withEnds, midpoints };
    Scale scale(const Setting& range, std::size_t count, Points points) const;

    /// A round value for each ranged input, at which slices are taken.
    Settings typicalPoint() const;

    /// "theta_o 30°, beta_m 0.3", leaving out the inputs named.
    std::string describe(const Settings& point, const std::vector<std::string>& except = {}) const;

    /// How many things of so many samples each can be afforded, up to `most`.
    std::size_t affordable(std::size_t most, std::size_t samplesEach) const;
};

/// The models along one or two inputs: curves with their residuals, polar lobes and maps of the difference.
std::vector<Figure> sliceFigures(const Study& study);

/// The error against each parameter, and over each pair of them.
std::vector<Figure> surveyFigures(const Study& study);

/// The reference's drawing of itself, at the typical point.
Figure diagramFigure(const Study& study);

/// The error of each output, model beside model.
Figure errorBars(const Study& study, const std::vector<ModelErrors>& errors);

}  // namespace kerato
