// The exact optics of the eye.
#include "catalog/exact_eye.h"

#include "catalog/entries.h"
#include "catalog/eye_arguments.h"
#include "model/named.h"

namespace kerato::catalog {
namespace {

constexpr const char* navarroPaper =
    "Escudero-Sanz and Navarro 1999, Off-axis aberrations of a wide-angle schematic eye model";

Range across(const std::string& radius) {
    const double usual = std::get<double>(*findNamed(eyeGeometry(), radius)->fallback);
    return {-usual, usual};
}

Axis across(const std::string& radius, std::uint32_t count) {
    return {across(radius).low, across(radius).high, count};
}

Call refractionCall(Job& job, const Samples& s) {
    return {eye::Refraction(),
            {uploaded(job, eyeOf(s)), job.upload(s["x"]), job.upload(s["y"]), angle(job, s["theta"]),
             angle(job, s["phi"])}};
}

/// `valid` where the point is on the iris, and 0 elsewhere.
Field onTheIris(Job& job, const Samples& s, const Field& x, const Field& y, const Field& valid) {
    const auto within = [](const Traced& px, const Traced& py, const Traced& radius, const Traced& value) {
        return select(sqr(radius) < sqr(px) + sqr(py), Traced(0.0), value);
    };
    return job.map(within, x, y, job.upload(s["iris_radius"]), valid);
}

Field isOnTheIris(Job& job, const Samples& s) {
    return onTheIris(job, s, job.upload(s["x"]), job.upload(s["y"]), job.upload(1.0));
}

Field landsOnTheIris(Job& job, const Samples& s) {
    const Call call = refractionCall(job, s);
    const Fields ray = job.run(call, call.shape(), Wanted().set());
    return onTheIris(job, s, ray[0], ray[1], ray[3]);
}

/// The plane of x and z, with a fan of rays from a direction in it.
Diagram sectionOf(const Samples& s) {
    const eye::Eye<Column> all = eyeOf(s);
    const auto conic = [](const eye::Conic<Column>& c) {
        return eye::Conic<double>{c.curvature.least(), c.shape.least(), c.apex.least()};
    };
    const eye::Eye<double> eye{conic(all.front),         conic(all.back),
                               all.limbusRadius.least(), {all.iris.depth.least(), all.iris.slope.least()},
                               all.etaCornea.least(),    all.etaAqueous.least()};
    const double theta = s["theta"].least(), limbus = eye.limbusRadius, irisRadius = s["iris_radius"].least();
    Diagram diagram{fmt::format("Rays from {:g}° through the cornea to the iris, in the plane y = 0", theta),
                    "x (mm)",
                    "z (mm)",
                    {}};

    const Vector<double> view{sinDegrees(theta), 0, cosDegrees(theta)};
    for (int i = -14; i <= 14; ++i) {
        const eye::Passage<double> ray = traceInward(eye, limbus * i / 14.5, 0.0, view);
        if (ray.valid == 0) continue;
        Polyline& line = diagram.lines.emplace_back(Polyline{"rays", {}});
        for (const Vector<double>& point : {ray.entry + 0.3 * limbus * view, ray.entry, ray.inner, ray.landing})
            line.points.push_back({point.x, point.z});
    }
    const auto addSurface = [&](const std::string& name, double reach, const std::function<double(double)>& heightAt) {
        Polyline& line = diagram.lines.emplace_back(Polyline{name, {}});
        for (int i = -100; i <= 100; ++i)
            if (const double x = reach * i / 100; heightAt(x) >= eye.iris.pointAt(x, 0).z)
                line.points.push_back({x, heightAt(x)});
    };
    addSurface("cornea", limbus, [&](double x) { return eye.front.heightAt(sqr(x)); });
    addSurface("cornea", limbus, [&](double x) { return eye.back.heightAt(sqr(x)); });
    addSurface("iris", irisRadius, [&](double x) { return eye.iris.pointAt(x, 0).z; });
    return diagram;
}

Model refraction() {
    std::vector<Input> inputs = pointOn("where the ray meets the front of the cornea", "limbus_radius");
    inputs.insert(inputs.end(),
                  {polarAngle("theta", "the view's", 180), azimuthAngle("phi", "the view's"), wavelengthInput()});
    const Position position{{"iris_x", "iris_y"}, "mm"};
    return {
        .name = "eye.refraction",
        .summary = "where a ray lands on the iris, through both surfaces of the cornea",
        .source = navarroPaper,
        .inputs = withEyeGeometry(inputs),
        .outputs = {{"iris_x", "where it meets the iris's surface, in mm; its entry point if it is not valid"},
                    {"iris_y", "the same in y"},
                    {"transmittance", "by exact Fresnel, at each surface that it crosses"},
                    {"valid", "0 if it starts outside the limbus, comes from behind or never lands, and otherwise 1"}},
        .axes = {{"x", across("limbus_radius", 64)}, {"y", across("limbus_radius", 64)}, {"theta", Axis{0, 90, 32}}},
        .domain = {{"x", across("limbus_radius")}, {"y", across("limbus_radius")}, {"theta", Range{0, 70}}},
        .isLight = false,
        .position = position,
        .formula = refractionCall,
        .counts = landsOnTheIris,
        .diagram = sectionOf};
}

Model caustic() {
    std::vector<Input> inputs = pointOn("on the iris", "iris_radius");
    inputs.insert(
        inputs.end(),
        {polarAngle("theta", "on the +x side, the light's", 120),
         {"light_radius", "light radius", "angular radius of the light's disc", "degrees", 0.1, 30, 2.0},
         {"rays", "rays", "at least how many rays reach the light from a point that faces it", "", 100, 1e5, 400.0},
         wavelengthInput()});
    return {.name = "eye.caustic",
            .summary = "the irradiance on the iris, from a distant light of unit irradiance",
            .source = navarroPaper,
            .inputs = withEyeGeometry(inputs),
            .outputs = {{"irradiance", "on the iris's surface, with its cosine"}},
            .axes = {{"x", across("iris_radius", 64)}, {"y", across("iris_radius", 64)}, {"theta", Axis{0, 120, 16}}},
            .domain = {{"x", across("iris_radius")}, {"y", across("iris_radius")}, {"theta", Range{0, 90}}},
            .isCostly = true,
            .solver =
                [](Job& job, const Samples& s, const Wanted&) {
                    const Call call = causticCall(job, s);
                    return job.run(call, call.shape(), Wanted().set(0));
                },
            .counts = isOnTheIris,
            .diagram = sectionOf,
            .nanosecondsPerSample = [](const Samples& s) { return 28000 + 70 * s["rays"].greatest(); }};
}

}  // namespace

Call causticCall(Job& job, const Samples& s) {
    // On the axis, a direction in the stereographic plane is half its angle, and the cornea shrinks that by 1.34.
    const auto leafSize = [](double radius, double rays) {
        const double most = toRadians(radius) / 2.68 * std::sqrt(pi * eye::Caustic::raysPerLeaf / rays);
        return eye::Caustic::rootSize / std::exp2(std::ceil(std::log2(eye::Caustic::rootSize / most)));
    };
    return {eye::Caustic(),
            {uploaded(job, eyeOf(s)), job.upload(s["x"]), job.upload(s["y"]), angle(job, s["theta"]),
             job.upload(map([](double radius) { return 2 * sinDegrees(radius / 2); }, s["light_radius"])),
             job.upload(map(leafSize, s["light_radius"], s["rays"]))}};
}

void addExactEye(std::vector<Model>& models) {
    models.insert(models.end(), {refraction(), caustic()});
}

}  // namespace kerato::catalog
