// The approximations of eye.refraction.
#include "catalog/entries.h"
#include "catalog/eye_arguments.h"

namespace kerato::catalog {
namespace {

eye::SurfaceRay<Field> rayOf(Uploader& x) {
    const SurfacePoint point = corneaAt(eyeOf(x.samples()), x["x"], x["y"]);
    return {x.upload(point.position), x.upload(point.normal), x.upload(x.direction("theta", "phi")),
            x.upload(x["iris_depth"])};
}

eye::SurfaceRay<Traced> rayOf(Tracer& x) {
    x.note(std::string(eyeSpace) + " The origin is the cornea's apex. Lengths may be in any one unit.");
    return {x.vector("position", "the point on the cornea", {"x", "y"}),
            x.vector("normal", "the cornea's unit normal there", {}),
            x.vector("view", "unit vector from the eye toward the camera", {"theta", "phi"}), x["iris_depth"]};
}

template <class F>
Model approximation(const std::shared_ptr<const Model>& exact, const std::string& name, const std::string& summary,
                    const std::vector<Constant>& constants) {
    Model model{.name = name,
                .summary = summary,
                .inputs = exact->inputs,
                .outputs = {{"iris_x", "where the view lands on the iris"}, {"iris_y", "the same in y"}},
                .constants = constants,
                .axes = exact->axes,
                .domain = exact->domain,
                .against = exact,
                .isLight = false};
    std::erase_if(model.inputs, [](const Input& input) { return input.name == "wavelength"; });
    return withShader(model, [](auto& x) { return x.call(F(), rayOf(x)); });
}

}  // namespace

void addEyeRefractions(std::vector<Model>& models) {
    const auto exact = earlier(models, "eye.refraction");
    Model fast = approximation<eye::FastRefraction>(
        exact, "eye.fast", "one bend, and a correction for the cornea's back; fitted to Navarro's eye",
        shipped("eye.fast", {{"index", "of the one surface", {1, 2}},
                             {"depth_scale", "factor on the iris's depth", {0.5, 1.5}},
                             {"depth_view", "what the view's cosine adds to that", {-0.5, 0.5}},
                             {"steepening", "added to the ray's descent", {-0.2, 0.2}},
                             {"along_normal", "shift along the normal, over the point's z", {-1, 1}},
                             {"along_view", "shift against the view, over the point's z", {-1, 1}}}));
    fast.source = "kerato, fitted to eye.refraction";
    fast.constantsAre = "shipped";
    models.insert(
        models.end(),
        {fast,
         approximation<eye::Snell>(exact, "eye.snell", "one bend by Snell's law, as engines do it",
                                   {{"index", "of the one surface", enginesEyeIndex, {1, 2}},
                                    {"depth_scale", "factor on the iris's depth", 1, {0.5, 1.5}}}),
         approximation<eye::Parallax>(exact, "eye.parallax", "a shift against the view, by the height above the iris",
                                      {{"height_scale", "factor on that height", 1, {0, 3}}})});
}

}  // namespace kerato::catalog
