// One named input of a model.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "expression/traced.h"
#include "model/samples.h"
#include "model/setting.h"

namespace kerato {

class Tracer;

/// What is spread evenly when a range is sampled.
enum class Spacing : unsigned char { linear, logarithmic, sine };

/// Error measures integrate over the light's direction, or over a surface, and average over every parameter.
enum class Role : unsigned char { parameter, lightAzimuth, lightElevation, lightPolar, planeX, planeY, radius };

enum class Channels : unsigned char {
    one,
    oneOrRgb,
    makesRgb,  ///< one number, which stands for three
};

/// Another way to give an input: `melanin` and `redness` for `sigma_a`.
struct StandIn {
    std::string input;
    std::string family;  ///< Members of a family are given together; two families exclude each other.
    std::function<Column(const Samples&)> convert;
    std::function<Traced(Tracer&)> trace{};  ///< the same for a shader, if it has a closed form
};

struct Input {
    std::string name;
    std::string symbol;  ///< for plots: β_n
    std::string meaning;
    std::string unit{};
    double low = 0, high = 0;
    /// The default. An input with none is optional, and a stand-in's applies only if its family is in use,
    /// when it cannot do without one.
    std::optional<Value> fallback{};
    std::vector<std::string> choices{};
    Spacing spacing = Spacing::linear;
    Role role = Role::parameter;
    Channels channels = Channels::one;
    std::optional<StandIn> standsFor{};
    /// Ranges that the default domain and axes take on when this input is given.
    Settings widens{};

    /// The input of which this is one lobe's own value. Setting that one later on sets every lobe again.
    std::string refines{};
    /// Whether it says where the light and the view are, and so is no part of a material.
    bool isGeometry = false;
    /// The radius that its default range and axis reach to, on both sides of zero.
    std::string boundedBy{};
    bool isImage = false;  ///< With `channels` of oneOrRgb it is a picture in color, and otherwise data.
    /// Whether a fit against a model that lacks it finds it, as it does a constant.
    bool isFittable = false;

    /// The input that this one determines: itself, unless it is a stand-in.
    const std::string& quantity() const { return standsFor ? standsFor->input : name; }
    const std::string& family() const { return standsFor ? standsFor->family : name; }

    bool isAngle() const { return unit == "degrees"; }

    /// For a plot's axis.
    std::string label() const { return isAngle() || unit == "mm" ? symbol + " (" + unit + ")" : symbol; }

    bool allows(double number) const { return number >= low && number <= high && std::isfinite(number); }

    /// "from 0.02 to 1", "0 or more", "logistic or gaussian".
    std::string allowed() const;

    /// Throws an InputError unless this input can take the value.
    void check(const Value& value) const;

    /// The point a fraction of the way through a range, by this input's spacing.
    double within(const Range& range, double fraction) const;
    bool isLogarithmicOver(const Range& range) const { return spacing == Spacing::logarithmic && range.low > 0; }
};

/// The name with spaces, since in a plot an underscore would start a subscript.
std::string symbolOf(std::string name);

/// The inputs of these names, each followed by its stand-ins. "tint_*" is every one that starts so.
std::vector<Input> selectInputs(const std::vector<Input>& all, std::initializer_list<std::string_view> names);

}  // namespace kerato
