// How an approximation makes its formula's arguments, in one text for a device and for a shader.
//
//     withShader(model, [](auto& x) { return x.call(hair::KarisEtaPrime(), {x.upload(x.cosTheta("theta"))}); });
//
// `x` is an Uploader or a Tracer. Inputs come from it as columns or as traced values, and map() works on both.
#pragma once

#include "catalog/angles.h"
#include "catalog/catalog.h"
#include "catalog/hair_arguments.h"
#include "model/texture.h"
#include "shader/tracer.h"

namespace kerato::catalog {

/// At an angle from +z, and one from +x toward +y.
inline Vector<Column> directionOf(const Column& theta, const Column& phi) {
    const Column sine = map(sinDegrees, theta);
    return {map(std::multiplies(), sine, map(cosDegrees, phi)), map(std::multiplies(), sine, map(sinDegrees, phi)),
            map(cosDegrees, theta)};
}

class Uploader {
  public:
    Uploader(Job& job, const Samples& samples) : job_(job), samples_(samples) {}

    Device& device() const { return job_.device(); }
    const Samples& samples() const { return samples_; }
    bool has(const std::string& input) const { return samples_.has(input) || samples_.hasImage(input); }
    std::shared_ptr<const Texture> image(const std::string& input) const { return samples_.image(input); }
    const Column& operator[](const std::string& input) const { return samples_[input]; }
    Column radians(const std::string& input) const { return map(toRadians, samples_[input]); }
    Column sigma() const { return cappedSigma(samples_); }
    static Column color(const Rgb& rgb) { return colorColumn(rgb); }
    Field upload(const Column& column) { return job_.upload(column); }

    Vector<Field> upload(const Vector<Column>& v) { return {upload(v.x), upload(v.y), upload(v.z)}; }
    Column download(const Field& field) { return job_.download(field); }

    Vector<Column> direction(const std::string& theta, const std::string& phi) const {
        return directionOf(samples_[theta], samples_[phi]);
    }

    double fixed(const std::string& input) const {
        if (samples_[input].least() != samples_[input].greatest())
            throw InputError("{} varies, but this model bakes its table for one value of it", input);
        return samples_[input].least();
    }

    template <class Enum>
    Enum choice(const std::string& input) const {
        return samples_.choice<Enum>(input);
    }

    Angle<Field> angle(const std::string& input) { return catalog::angle(job_, samples_[input]); }
    Column cosTheta(const std::string& input) const { return flooredCosine(samples_[input]); }
    Column cosThetaD() const {
        return flooredCosine(
            map([](double i, double o) { return (o - i) / 2; }, samples_["theta_i"], samples_["theta_o"]));
    }
    Column cosHalfPhi() const { return map(cosDegrees, halfPhi(samples_)); }
    hair::Azimuth<Field> azimuth() { return {cosPhi(job_, samples_), upload(cosHalfPhi())}; }

    Weights weights(const std::string& input) const { return choice<Weights>(input); }

    Fields lookUp(const std::shared_ptr<const Texture>& texture, const std::vector<Column>& fractions,
                  const Read& read = {}) {
        return kerato::lookUp(job_, *texture, fractions, read);
    }

    template <class F>
    Call call(const F& formula, const typename F::template Arguments<Field>& arguments) const {
        return {formula, arguments};
    }

    template <class F>
    auto run(const F& formula, const typename F::template Arguments<Field>& arguments) {
        return job_.run(formula, arguments);
    }

    template <class Shading>
    Call shade(const Shading& shading, const typename Shading::template Material<Field>& material) {
        return {hair::FromAngles<Shading>{shading}, {material, angle("theta_i"), angle("theta_o"), azimuth()}};
    }

  private:
    Job& job_;
    const Samples& samples_;
};

/// For a formula whose constants hold a color: the weights that pick each channel of it.
template <class Source>
auto channelWeights(Source& x) {
    return std::array{x.upload(x.color({1, 0, 0})), x.upload(x.color({0, 1, 0})), x.upload(x.color({0, 0, 1}))};
}

/// The constants that a model has in the catalog, for another that has it as a part.
template <class F, class Source>
auto constantsOf(Source& x, const char* model) {
    const auto constant = [&, values = findModel(model).constantValues()](int i) { return x.upload(values[i]); };
    return assemble<typename F::template Constants<decltype(constant(0))>>(
        constant, std::make_integer_sequence<int, constantCount<F>>());
}

template <class Make>
Model withShader(Model model, Make make) {
    model.formula = [make](Job& job, const Samples& samples) {
        Uploader x(job, samples);
        return make(x);
    };
    model.trace = make;
    return model;
}

}  // namespace kerato::catalog
