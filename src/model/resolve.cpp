#include "model/resolve.h"

#include <algorithm>

#include "model/error.h"
#include "model/named.h"

namespace kerato {
namespace {

/// Settles each input from layers of settings, where a later layer overrides the earlier ones.
class Resolver {
  public:
    explicit Resolver(std::vector<const Model*> models) : models_(std::move(models)) {
        for (const Model* model : models_)
            for (const Input& input : model->inputs)
                if (findNamed(inputs_, input.name) == nullptr) inputs_.push_back(input);
        for (const Input& input : inputs_)
            if (input.fallback && !input.standsFor) settings_.push_back({input.name, *input.fallback});
    }

    const std::vector<Input>& inputs() const { return inputs_; }

    /// Settings for inputs that no model has are passed over.
    void apply(const Settings& layer) {
        std::erase_if(settings_, [&](const Setting& old) {
            return findNamed(layer, findNamed(inputs_, old.name)->refines) != nullptr;
        });
        for (const Setting& setting : layer) {
            const Input* input = findNamed(inputs_, setting.name);
            if (input == nullptr) continue;
            std::erase_if(settings_, [&](const Setting& old) { return excludes(*input, old.name); });
            settings_.push_back(setting);
        }
    }

    /// A default range shrinks to what every model allows, since a table may cover less than the model it is held to.
    void applyDefaults(Settings layer) {
        for (Setting& setting : layer) {
            auto* range = std::get_if<Range>(&setting.value);
            if (range == nullptr) continue;
            forEachDefinition(setting.name, [&](const Input& input) {
                const Range common{std::max(range->low, input.low), std::min(range->high, input.high)};
                *range = common.low < common.high ? common : Range{input.low, input.high};
            });
        }
        apply(layer);
    }

    Inputs finish(const Request& request) {
        apply(request.defaults);
        std::for_each(models_.rbegin(), models_.rend(), [&](const Model* model) { apply(model->preset); });
        for (const Model* model : models_) apply(model->pinned);
        for (const Setting& setting : request.given)
            if (findNamed(inputs_, setting.name) == nullptr) throw notAnInput(setting.name);
        for (const Settings* layer : {&request.material, &request.given}) {
            refuseConflicts(*layer);
            apply(*layer);
        }
        completeFamilies();
        for (const Setting& setting : settings_)
            forEachDefinition(setting.name, [&](const Input& input) { input.check(setting.value); });
        for (Setting& setting : settings_)
            if (findNamed(request.given, setting.name) == nullptr) followBound(setting);
        for (const Model* model : models_) checkPinned(*model);
        for (const Model* model : models_) checkPreset(*model, request);
        return {inputs_, settings_,
                std::any_of(models_.begin(), models_.end(), [](const Model* model) { return model->isRgb; })};
    }

  private:
    /// Whether giving this input leaves no room for the other: it is the same, or another way to say the same.
    bool excludes(const Input& input, const std::string& otherName) const {
        const Input* other = findNamed(inputs_, otherName);
        if (other == nullptr) return false;
        return other->name == input.name ||
               (other->quantity() == input.quantity() && other->family() != input.family());
    }

    template <class Visit>
    void forEachDefinition(const std::string& name, Visit visit) const {
        for (const Model* model : models_)
            if (const Input* input = findNamed(model->inputs, name)) visit(*input);
    }

    InputError notAnInput(const std::string& name) const {
        std::vector<std::string> owners;
        owners.reserve(models_.size());
        for (const Model* model : models_) owners.push_back(model->name);
        return InputError("{} is not an input of {}; {}", name, fmt::join(owners, " or "),
                          suggestion(name, namesOf(inputs_)));
    }

    void refuseConflicts(const Settings& layer) const {
        for (auto setting = layer.begin(); setting != layer.end(); ++setting) {
            const Input* input = findNamed(inputs_, setting->name);
            for (auto earlier = layer.begin(); input != nullptr && earlier != setting; ++earlier) {
                if (earlier->name == setting->name)
                    throw InputError("{} is given twice, as {} and as {}; keep one", setting->name,
                                     toString(earlier->value), toString(setting->value));
                if (excludes(*input, earlier->name))
                    throw InputError("{} and {} both set {}; keep one", earlier->name, setting->name,
                                     input->quantity());
            }
        }
    }

    /// A default range or axis over a disc grows and shrinks with it.
    void followBound(Setting& setting) const {
        const Input* radius = findNamed(inputs_, findNamed(inputs_, setting.name)->boundedBy);
        if (radius == nullptr) return;
        const Setting& actual = *findNamed(settings_, radius->name);
        const double usual = std::get<double>(*radius->fallback);
        double reach = actual.as<double>() != nullptr ? *actual.as<double>() : usual;
        if (const auto* range = actual.as<Range>()) reach = range->high;
        if (setting.value == Value(Range{-usual, usual})) setting.value = Range{-reach, reach};
        if (const auto* axis = setting.as<Axis>(); axis != nullptr && *axis == Axis{-usual, usual, axis->count})
            setting.value = Axis{-reach, reach, axis->count};
    }

    void completeFamilies() {
        for (const Input& input : inputs_) {
            if (!input.standsFor || findNamed(settings_, input.name) != nullptr) continue;
            const auto relative = std::find_if(settings_.begin(), settings_.end(), [&](const Setting& setting) {
                return findNamed(inputs_, setting.name)->family() == input.family();
            });
            if (relative == settings_.end()) continue;
            if (!input.fallback) throw InputError("{} needs {} beside it", relative->name, input.name);
            settings_.push_back({input.name, *input.fallback});
        }
    }

    /// Models are compared at the same inputs, so one fit's material must not silently replace another's.
    void checkPreset(const Model& model, const Request& request) const {
        for (const Setting& own : model.preset) {
            const auto overrides = [&](const Setting& asked) {
                return excludes(*findNamed(inputs_, own.name), asked.name) ||
                       findNamed(inputs_, own.name)->refines == asked.name;
            };
            const Setting* setting = findNamed(settings_, own.name);
            if (setting != nullptr && setting->value == own.value) continue;
            if (std::any_of(request.given.begin(), request.given.end(), overrides) ||
                std::any_of(request.material.begin(), request.material.end(), overrides))
                continue;
            throw InputError(
                "{} has {} {} and another model does not, but models are compared at the same inputs; give {}",
                model.name, own.name, toString(own.value), flagOf(own.name));
        }
    }

    void checkPinned(const Model& model) const {
        for (const Setting& pin : model.pinned) {
            const Setting* setting = findNamed(settings_, pin.name);
            if (setting == nullptr)
                throw InputError("{} sets {} through {}, and takes it no other way", model.name,
                                 findNamed(inputs_, pin.name)->quantity(), findNamed(inputs_, pin.name)->family());
            if (setting->value != pin.value)
                throw InputError("{} holds {} at {}, and cannot take {}", model.name, pin.name, toString(pin.value),
                                 toString(setting->value));
        }
    }

    std::vector<const Model*> models_;
    std::vector<Input> inputs_;
    Settings settings_;
};

std::size_t axisCount(const Settings& settings) {
    return std::count_if(settings.begin(), settings.end(), [](const Setting& s) { return s.as<Axis>() != nullptr; });
}

/// The model's own, with any that a given input widens kept as fine as it was.
Settings defaultAxes(const Model& model, const Request& request) {
    Settings axes = model.axes;
    for (const Input& input : model.inputs) {
        for (const Setting& wider : input.widens) {
            Setting* setting = findNamed(axes, wider.name);
            if (setting == nullptr || findNamed(request.given, input.name) == nullptr) continue;
            const auto [low, high] = *wider.as<Range>();
            const auto [first, last, count] = *setting->as<Axis>();
            setting->value = Axis{low, high, static_cast<std::uint32_t>(count * (high - low) / (last - first))};
        }
    }
    return axes;
}

Inputs resolveGrid(const Model& model, const Settings& axes, const Request& request) {
    Resolver resolver({&model});
    resolver.apply(axes);
    Inputs inputs = resolver.finish(request);
    for (const Setting& range : inputs.settingsOf<Range>())
        throw InputError("{0} is the range {1}, but an axis needs a count, as in {1}:64", range.name,
                         toString(range.value));
    if (const std::size_t count = axisCount(inputs.settings()); count > maxTableAxes)
        throw InputError("{} axes are given, but the limit is {}", count, maxTableAxes);
    double points = 1;
    for (const Setting& axis : inputs.settingsOf<Axis>()) points *= axis.as<Axis>()->count;
    if (points > maxGridPoints)
        throw InputError("the axes make {:.0f} points, but the limit is {}", points, maxGridPoints);
    return inputs;
}

}  // namespace

const Input& Inputs::input(std::string_view name) const {
    return requireNamed(inputs_, "input", name);
}

Samples Inputs::samples() const {
    Samples samples;
    if (isRgb_) samples.include(Shape::along(channelAxis, 3));
    int nextAxis = 0;
    for (const Setting& setting : settings_) {
        const Input& definition = input(setting.name);
        if (definition.channels == Channels::makesRgb) samples.include(Shape::along(channelAxis, 3));
        if (const auto* number = setting.as<double>()) {
            samples.set(setting.name, *number);
        } else if (const auto* rgb = setting.as<Rgb>()) {
            samples.set(setting.name, colorColumn(*rgb));
        } else if (const auto* axis = setting.as<Axis>()) {
            samples.set(setting.name, Column::tabulate(nextAxis++, axis->count, [&](double i) { return axis->at(i); }));
        } else if (const auto* image = setting.as<Image>()) {
            samples.setImage(setting.name, *image);
        } else if (const auto* choice = setting.as<std::string>()) {
            const auto& choices = definition.choices;
            samples.set(setting.name,
                        static_cast<double>(std::find(choices.begin(), choices.end(), *choice) - choices.begin()));
        }
    }
    return samples;
}

Inputs resolvePoints(const Model& model, const Request& request) {
    return resolveGrid(model, {}, request);
}

Inputs resolveTable(const Model& model, const Request& request) {
    Inputs inputs =
        resolveGrid(model, axisCount(request.given) > 0 ? Settings() : defaultAxes(model, request), request);
    if (axisCount(inputs.settings()) == 0 && model.axes.empty())
        throw InputError("a table needs an axis: {} FIRST:LAST:COUNT", flagOf(model.inputs.front().name));
    if (axisCount(inputs.settings()) == 0)
        throw InputError("a table needs an axis, such as {} {}", flagOf(model.axes.front().name),
                         toString(model.axes.front().value));
    return inputs;
}

Inputs resolveDomain(const std::vector<const Model*>& models, const Request& request) {
    Resolver resolver(models);
    std::for_each(models.rbegin(), models.rend(), [&](const Model* model) { resolver.applyDefaults(model->domain); });

    Request ranges = request;
    for (Setting& setting : ranges.given) {
        if (const auto* axis = setting.as<Axis>())
            setting.value = Range{std::min(axis->first, axis->last), std::max(axis->last, axis->first)};
        if (const Input* input = findNamed(resolver.inputs(), setting.name)) resolver.applyDefaults(input->widens);
    }
    return resolver.finish(ranges);
}

}  // namespace kerato
