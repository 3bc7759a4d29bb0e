// How an approximation makes its formula's arguments, in one text for a device and for a shader.
//
//     withShader(model, [](auto& x) { return x.call(hair::KarisEtaPrime(), {x.upload(x.cosTheta("theta"))}); });
//
// `x` is an Uploader or a Tracer. Inputs come from it as columns or as traced values, and map() works on both.
#pragma once

#include "catalog/hair_arguments.h"
#include "model/texture.h"
#include "shader/tracer.h"

namespace kerato::catalog {

class Uploader {
  public:
    Uploader(Job& job, const Samples& samples) : job_(job), samples_(samples) {}

    bool has(const std::string& input) const { return samples_.has(input); }
    const Column& operator[](const std::string& input) const { return samples_[input]; }
    Column radians(const std::string& input) const { return map(toRadians, samples_[input]); }
    Column sigma() const { return cappedSigma(samples_); }
    static Column color(const Rgb& rgb) { return Column::along(channelAxis, {rgb.begin(), rgb.end()}); }
    Field upload(const Column& column) { return job_.upload(column); }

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
                  Weights weights) {
        return kerato::lookUp(job_, *texture, fractions, weights);
    }

    template <class F>
    Call call(const F& formula, const typename F::template Arguments<Field>& arguments) const {
        return {formula, arguments};
    }

    template <class Shading>
    Call shade(const Shading& shading, const typename Shading::template Material<Field>& material) {
        return {hair::FromAngles<Shading>{shading}, {material, angle("theta_i"), angle("theta_o"), azimuth()}};
    }

  private:
    Job& job_;
    const Samples& samples_;
};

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
