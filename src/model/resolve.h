// From what the user gave to a setting for every input.
#pragma once

#include <vector>

#include "model/model.h"

namespace kerato {

/// What was asked for. `given` wins over `material`, and the material may hold inputs that a model does not have.
struct Request {
    Settings given{};
    Settings material{};
    Settings defaults{};  ///< like a material, but a model's own preset wins over them, and a later one over an earlier
};

/// Checked settings for the inputs of one or more models.
class Inputs {
  public:
    Inputs(std::vector<Input> inputs, Settings settings, bool isRgb)
        : inputs_(std::move(inputs)), settings_(std::move(settings)), isRgb_(isRgb) {}

    const Settings& settings() const { return settings_; }
    const Input& input(std::string_view name) const;

    /// The settings of one kind, such as Axis or Range, in order.
    template <class Kind>
    Settings settingsOf() const {
        Settings found;
        for (const Setting& setting : settings_)
            if (setting.as<Kind>() != nullptr) found.push_back(setting);
        return found;
    }

    /// The fixed values and the axes. Ranges and rows are for the caller to add.
    Samples samples() const;

  private:
    std::vector<Input> inputs_;
    Settings settings_;
    bool isRgb_;
};

/// For evaluation at points: what is not given takes its default.
Inputs resolvePoints(const Model& model, const Request& request);

/// For a table: the axes are those given or, if none is, the model's own, less any that were given a value.
Inputs resolveTable(const Model& model, const Request& request);

/// For a fit or a comparison: the inputs of all the models, over the default domain of the first that has one.
/// An axis counts as the range that it covers.
Inputs resolveDomain(const std::vector<const Model*>& models, const Request& request);

}  // namespace kerato
