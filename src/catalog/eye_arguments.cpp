#include "catalog/eye_arguments.h"

#include "eye/dispersion.h"

namespace kerato::catalog {
namespace {

using Conic = eye::Conic<double>;

/// Where a conic turns back on itself. A paraboloid never does.
double widestOf(const Conic& surface) {
    return 1 / (surface.curvature * std::sqrt(surface.shape));
}

void check(const eye::Eye<double>& eye, double irisRadius) {
    const double limbus = eye.limbusRadius, thickness = -eye.back.apex;
    if (limbus >= widestOf(eye.front))
        throw InputError(
            "limbus_radius is {:.4g}, but a cornea with cornea_radius {:.4g} and cornea_conic {:.4g} reaches only "
            "{:.4g} from its axis",
            limbus, 1 / eye.front.curvature, eye.front.shape - 1, widestOf(eye.front));
    if (eye.iris.depth <= thickness)
        throw InputError(
            "iris_depth is {:.4g}, which puts the iris in front of the cornea's back, at cornea_thickness {:.4g}",
            eye.iris.depth, thickness);
    if (irisRadius >= widestOf(eye.front))
        throw InputError(
            "iris_radius is {:.4g}, but the iris must lie behind the cornea, whose surface reaches only {:.4g} from "
            "its axis",
            irisRadius, widestOf(eye.front));
    const double rim = std::max(limbus, irisRadius), cornea = -eye.front.heightAt(sqr(rim)),
                 iris = -eye.iris.pointAt(rim, 0).z;
    if (iris <= cornea)
        throw InputError(
            "the iris comes out in front of the cornea: at the {} of {:.4g}, iris_depth and iris_slope put it {:.4g} "
            "deep, and cornea_radius and cornea_conic put the cornea {:.4g} deep",
            rim == limbus ? "limbus_radius" : "iris_radius", rim, iris, cornea);
    for (int i = 1; i <= 16; ++i) {
        const double radius = std::min(limbus, widestOf(eye.back)) * i / 16;
        if (eye.back.heightAt(sqr(radius)) >= eye.front.heightAt(sqr(radius)))
            throw InputError(
                "the cornea's back comes through its front {:.4g} from the axis: back_radius {:.4g} is too flat for "
                "cornea_radius {:.4g} and "
                "cornea_thickness {:.4g}",
                radius, 1 / eye.back.curvature, 1 / eye.front.curvature, thickness);
    }
}

void checkEyeball(const Samples& samples) {
    map(
        [](double radius, double limbus, double depth) {
            if (radius <= limbus)
                throw InputError("eyeball_radius is {:.4g}, but must be more than limbus_radius, {:.4g}", radius,
                                 limbus);
            if (depth >= 2 * radius)
                throw InputError("iris_depth is {:.4g}, which is behind an eyeball with eyeball_radius {:.4g}", depth,
                                 radius);
            return 0.0;
        },
        samples["eyeball_radius"], samples["limbus_radius"], samples["iris_depth"]);
}

Column dispersedIndex(const Samples& s, const std::string& input, const eye::Indices& table) {
    if (!s.has("wavelength")) return s[input];
    return map([&](double eta, double wavelength) { return eye::dispersed(eta, wavelength, table); }, s[input],
               s["wavelength"]);
}

/// A vector that a function of several columns returns.
template <class Function, class... Columns>
Vector<Column> mapToVector(Function function, const Columns&... columns) {
    const auto member = [&](double Vector<double>::* part) {
        return map([&](auto... x) { return function(x...).*part; }, columns...);
    };
    return {member(&Vector<double>::x), member(&Vector<double>::y), member(&Vector<double>::z)};
}

}  // namespace

eye::Eye<Column> eyeOf(const Samples& s) {
    const auto conic = [&](const std::string& name, const Column& apex) {
        return eye::Conic<Column>{map([](double radius) { return 1 / radius; }, s[name + "_radius"]),
                                  map([](double k) { return 1 + k; }, s[name + "_conic"]), apex};
    };
    const eye::Eye<Column> eye{
        conic("cornea", 0),
        conic("back", map(std::negate(), s["cornea_thickness"])),
        s["limbus_radius"],
        {s["iris_depth"], map([](double slope) { return std::tan(toRadians(slope)); }, s["iris_slope"])},
        dispersedIndex(s, "eta_cornea", eye::corneaIndices),
        dispersedIndex(s, "eta_aqueous", eye::aqueousIndices)};
    map(
        [](double c0, double s0, double c1, double s1, double apex, double limbus, double depth, double slope,
           double iris) {
            check({{c0, s0, 0}, {c1, s1, apex}, limbus, {depth, slope}, 1, 1}, iris);
            return 0.0;
        },
        eye.front.curvature, eye.front.shape, eye.back.curvature, eye.back.shape, eye.back.apex, eye.limbusRadius,
        eye.iris.depth, eye.iris.slope, s["iris_radius"]);
    return eye;
}

void checkEye(const Samples& samples) {
    eyeOf(samples);
    if (samples.has("eyeball_radius")) checkEyeball(samples);
}

eye::Eye<Field> uploaded(Job& job, const eye::Eye<Column>& eye) {
    const auto conic = [&](const eye::Conic<Column>& c) {
        return eye::Conic<Field>{job.upload(c.curvature), job.upload(c.shape), job.upload(c.apex)};
    };
    return {conic(eye.front),
            conic(eye.back),
            job.upload(eye.limbusRadius),
            {job.upload(eye.iris.depth), job.upload(eye.iris.slope)},
            job.upload(eye.etaCornea),
            job.upload(eye.etaAqueous)};
}

SurfacePoint corneaAt(const eye::Eye<Column>& eye, const Column& x, const Column& y) {
    const Column z =
        map([](double c, double shape, double limbus, double px,
               double py) { return Conic{c, shape, 0}.heightAt(std::min(sqr(px) + sqr(py), sqr(limbus))); },
            eye.front.curvature, eye.front.shape, eye.limbusRadius, x, y);
    const auto normal = [](double c, double shape, double px, double py, double pz) {
        return Conic{c, shape, 0}.normalAt({px, py, pz});
    };
    return {{x, y, z}, mapToVector(normal, eye.front.curvature, eye.front.shape, x, y, z)};
}

SurfacePoint eyeballAt(const Samples& samples, const Column& u, const Column& v) {
    const eye::Eye<Column> eye = eyeOf(samples);
    checkEyeball(samples);
    const Column& ball = samples["eyeball_radius"];
    const Column x = map([](double s, double radius) { return (2 * s - 1) * radius; }, u, ball);
    const Column y = map([](double t, double radius) { return (1 - 2 * t) * radius; }, v, ball);
    const SurfacePoint cornea = corneaAt(eye, x, y);

    const auto rise = [](double radius, double fromAxis) { return safeSqrt(sqr(radius) - sqr(fromAxis)); };
    const auto height = [&](double px, double py, double pz, double limbus, double radius) {
        return pz + rise(radius, std::max(std::sqrt(sqr(px) + sqr(py)), limbus)) - rise(radius, limbus);
    };
    const auto normal = [&](double px, double py, double nx, double ny, double nz, double limbus, double radius) {
        const double fromAxis = std::sqrt(sqr(px) + sqr(py));
        return fromAxis <= limbus ? Vector<double>{nx, ny, nz}
                                  : normalized(Vector<double>{px, py, rise(radius, fromAxis)});
    };
    return {{x, y, map(height, x, y, cornea.position.z, eye.limbusRadius, ball)},
            mapToVector(normal, x, y, cornea.normal.x, cornea.normal.y, cornea.normal.z, eye.limbusRadius, ball)};
}

}  // namespace kerato::catalog
