// What a model's `trace` takes its inputs from, and leaves its parameters and textures in.
//
// catalog/uploader.h has the same interface for a device, so that a model makes its arguments in one text for both.
#pragma once

#include <algorithm>
#include <map>

#include "hair/shading.h"
#include "model/named.h"
#include "shader/shader.h"

namespace kerato {

class Tracer {
  public:
    /// The inputs named in `fixed` fold into constants.
    Tracer(const Model& model, Inputs inputs, std::vector<std::string> fixed, ShaderOptions options);

    /// Whether the input was set under this name, and not through a stand-in.
    bool has(const std::string& input) const { return findNamed(inputs_.settings(), input) != nullptr; }

    bool isFixed(const std::string& input) const {
        return std::find(fixed_.begin(), fixed_.end(), input) != fixed_.end();
    }

    /// Folds the input into a constant, unless it was given a range.
    void fix(const std::string& input);

    /// An input, with an angle in radians.
    Traced operator[](const std::string& input);
    Traced radians(const std::string& input) { return (*this)[input]; }
    Traced sigma() { return (*this)["sigma_a"]; }
    static Traced upload(const Traced& value) { return value; }
    static Vector<Traced> upload(const Vector<Traced>& value) { return value; }
    static Traced download(const Traced& value) { return value; }
    static Traced color(const Rgb& rgb) { return Traced(rgb); }

    /// An input that cannot be a parameter, because a table or the formula's form depends on it.
    double fixed(const std::string& input);

    template <class Enum>
    Enum choice(const std::string& input) {
        return static_cast<Enum>(static_cast<int>(fixed(input)));
    }

    /// A parameter that is no input of the model.
    Traced parameter(const std::string& name, const std::string& meaning, int width);

    /// A parameter that stands for these inputs. One named "light" differs from light to light.
    Vector<Traced> vector(const std::string& name, const std::string& meaning, const std::vector<std::string>& inputs,
                          int width = 3);

    std::shared_ptr<const Texture> image(const std::string& input) const { return inputs_.samples().image(input); }

    /// A paragraph for the header.
    void note(const std::string& text) { notes_.push_back(text); }

    Angle<Traced> angle(const std::string& input);
    Traced cosTheta(const std::string& input);
    Traced cosThetaD() { return frame().light.cosThetaD; }
    Traced cosHalfPhi() { return azimuth().cosHalf; }
    hair::Azimuth<Traced> azimuth();

    /// A shader has the GPU's, whatever was asked for.
    Weights weights(const std::string& input) {
        noteFolded({input, "gpu"});
        return Weights::eightBits;
    }

    /// As lookUp() in model/texture.h.
    std::vector<Traced> lookUp(const std::shared_ptr<const Texture>& texture, const std::vector<Traced>& fractions,
                               const Read& read = {});

    std::vector<Traced> constants() const;

    template <class F>
    std::vector<Traced> call(const F& formula, const typename F::template Arguments<Traced>& arguments) const {
        const auto listed = [](const auto& outputs) { return std::vector(outputs.begin(), outputs.end()); };
        if constexpr (Fittable<F>)
            return listed(formula(arguments, constantsOf<F>()));
        else
            return listed(formula(arguments));
    }

    /// A formula with no constants, as a step on the way.
    template <class F>
    static auto run(const F& formula, const typename F::template Arguments<Traced>& arguments) {
        return formula(arguments);
    }

    template <class Shading>
    std::vector<Traced> shade(const Shading& shading, const typename Shading::template Material<Traced>& material) {
        const auto c = constantsOf<Shading>();
        const auto outputs = shading.evaluate(shading.prepare(material, frame().thetaO, c), frame().light, c);
        return {outputs.begin(), outputs.end()};
    }

    /// In the order of a shader's signature.
    std::vector<Parameter> parameters() const;
    const std::vector<TextureBinding>& textures() const { return textures_; }
    const Settings& folded() const { return folded_; }
    const std::vector<std::string>& notes() const { return notes_; }
    bool shadesHair() const { return frame_.has_value(); }

  private:
    template <class F>
    auto constantsOf() const {
        return assemble<typename F::template Constants<Traced>>([all = constants()](int i) { return all[i]; },
                                                                std::make_integer_sequence<int, constantCount<F>>());
    }

    Traced vectorParameter(const std::string& name, const std::string& meaning, const std::vector<std::string>& inputs,
                           int width = 3);
    bool takesVectors() const;
    const hair::Frame<Traced>& frame();
    Traced directionFromVectors(const std::string& input);
    Traced throughStandIn(const Input& input);
    Traced fold(const Setting& setting);
    void noteFolded(const Setting& setting);

    const Model& model_;
    Inputs inputs_;
    std::vector<std::string> fixed_;
    ShaderOptions options_;

    std::map<std::string, Traced> values_;
    std::optional<hair::Frame<Traced>> frame_;
    std::vector<std::pair<std::ptrdiff_t, Parameter>> parameters_;  ///< each with its place in the signature
    std::vector<TextureBinding> textures_;
    Settings folded_;
    std::vector<std::string> notes_;
};

}  // namespace kerato
