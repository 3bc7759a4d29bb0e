// The exact hair models.
#include "catalog/azimuthal_solver.h"
#include "catalog/devices.h"
#include "catalog/entries.h"
#include "catalog/hair_arguments.h"
#include "catalog/hair_inputs.h"
#include "hair/accuracy.h"

namespace kerato::catalog {
namespace {

constexpr const char* deonPaper = "d'Eon et al. 2011, An Energy-Conserving Hair Reflectance Model";
constexpr const char* marschnerPaper = "Marschner et al. 2003, Light Scattering from Human Hair Fibers";

Model longitudinal() {
    return {.name = "hair.longitudinal",
            .summary = "M: the spread of each lobe along the fiber",
            .source = deonPaper,
            .inputs = hairInputs({"theta_i", "theta_o", "beta_m", "tilt", "beta_m_*"}),
            .outputs = lobeOutputs(4),
            .axes = {{"theta_i", Axis{-90, 90, 64}}, {"theta_o", Axis{-90, 90, 64}}, {"beta_m", Axis{0.1, 1, 64}}},
            .domain = standardDomain(),
            .formula = [](Job& job, const Samples& s) {
                return Call(hair::Longitudinal(), longitudinalArguments(job, s));
            }};
}

hair::Lobes<Field> tintsAsGain(Job& job, const Samples& s) {
    hair::ByLobe<Field> tint = tints(job, s);
    const Shape shape = tint[hair::R].shape | tint[hair::TT].shape | tint[hair::TRT].shape;
    for (Field& field : tint)
        if (shape.count() > 1) field = job.expand(field, shape);
    return {tint[hair::R], tint[hair::TT], tint[hair::TRT], tint[hair::TRT]};
}

Model azimuthal() {
    return withAzimuthalCost(
        {.name = "hair.azimuthal",
         .summary = "N: the attenuation of each lobe and its spread around the fiber",
         .source = chiangPaper,
         .inputs = hairInputs({"phi", "theta", "eta", "sigma_a", "beta_n", "h", "detector", "beta_n_*", "tint_*"}),
         .outputs = lobeOutputs(5),
         .axes = {{"phi", Axis{0, 180, 64}}, {"theta", Axis{0, 90, 64}}, {"beta_n", Axis{0.1, 1, 64}}},
         .domain = azimuthalDomain(),
         .solver = [](Job& job, const Samples& s, const Wanted& wanted) {
             return solveAzimuthal(job, s,
                                   {.cosTheta = cosTheta(job, s["theta"]),
                                    .detector = s.choice<hair::Detector>("detector"),
                                    .gain = tintsAsGain(job, s)},
                                   wanted);
         }});
}

Model distribution() {
    Model model = azimuthal();
    model.name = "hair.distribution";
    model.summary = "N with no attenuation: where each lobe goes around the fiber";
    model.inputs = hairInputs({"phi", "theta", "eta", "beta_n", "h", "detector", "beta_n_*"});
    model.outputs = lobeOutputs(3);
    model.solver = [](Job& job, const Samples& s, const Wanted& wanted) {
        return solveAzimuthal(
            job, s, {cosTheta(job, s["theta"]), s.choice<hair::Detector>("detector"), hair::Attenuation::none}, wanted);
    };
    return model;
}

Model chiang() {
    Model model = withAzimuthalCost(
        {.name = "hair.chiang",
         .summary = "the whole fiber, as in pbrt, Mitsuba and Cycles; conserves energy exactly",
         .source = chiangPaper,
         .inputs = hairInputs({"theta_i", "theta_o", "phi", "eta", "sigma_a", "beta_m", "beta_n", "tilt", "h",
                               "beta_m_*", "beta_n_*", "tint_*"}),
         .outputs = lobeOutputs(5),
         .axes = {{"theta_i", Axis{-90, 90, 64}}, {"theta_o", Axis{-90, 90, 64}}, {"phi", Axis{0, 180, 64}}},
         .domain = standardDomain(),
         .solver = [](Job& job, const Samples& s, const Wanted& wanted) {
             const auto m = job.run(hair::Longitudinal(), longitudinalArguments(job, s));
             return solveAzimuthal(
                 job, s, {.cosTheta = cosTheta(job, s["theta_o"]), .detector = hair::Detector::logistic, .gain = m},
                 wanted);
         }});
    // N does not vary with theta_i, so the lights of one slab share it.
    model.nanosecondsInDouble = [ofN = model.nanosecondsInDouble, slab = pointsPerSlab(model)](const Samples& s) {
        constexpr double ofM = 100;
        const std::size_t lights = s["theta_i"].shape().count(),
                          others = s.shape().with(channelAxis, 1).count() / lights;
        return ofM + ofN(s) / static_cast<double>(std::clamp<std::size_t>(slab / others, 1, lights));
    };
    return model;
}

Model deon(const std::vector<Model>& models) {
    Model model = chiang();
    model.name = "hair.deon";
    model.summary = "the whole fiber, with a Gaussian N at the difference angle";
    model.source = deonPaper;
    model.against = earlier(models, "hair.chiang");
    model.domain.push_back({"like", "deon"});  // for an approximation that is held to this
    model.solver = [](Job& job, const Samples& s, const Wanted& wanted) {
        const auto arguments = longitudinalArguments(job, s);
        const auto [cosThetaD] = job.run(hair::DifferenceAngle(), {arguments.thetaI, arguments.thetaO});
        const auto m = job.run(hair::Longitudinal(), arguments);
        return solveAzimuthal(job, s, {.cosTheta = cosThetaD, .detector = hair::Detector::gaussian, .gain = m}, wanted);
    };
    return withAzimuthalCost(model, hair::Detector::gaussian);
}

Call marschnerCall(Job& job, const Samples& s) {
    const hair::Glint<Field> glint{job.upload(s["glint_scale"]), radians(job, s["caustic_width"]),
                                   job.upload(s["caustic_fade"]), job.upload(s["caustic_limit"])};
    return {hair::Marschner(),
            {angle(job, s["theta_i"]), angle(job, s["theta_o"]), radians(job, s["theta_i"], 0.5),
             radians(job, s["theta_o"], 0.5), radians(job, s["tilt"]), phiRadians(job, s), angle(job, halfPhi(s)),
             contrast(job, s), sigma(job, s), job.upload(s["eccentricity"]), radians(job, s["twist"]),
             variances(job, s), tints(job, s), glint}};
}

Model marschner(const std::vector<Model>& models) {
    Model model = chiang();
    model.name = "hair.marschner";
    model.summary = "a smooth fiber's exact paths, with glints and an elliptical section; it ignores beta_n";
    model.source = marschnerPaper;
    model.against = earlier(models, "hair.chiang");
    model.inputs =
        hairInputs({"theta_i", "theta_o", "phi", "eta", "sigma_a", "beta_m", "beta_n", "tilt", "beta_m_*", "tint_*"});
    model.inputs.insert(
        model.inputs.end(),
        {{"glint_scale", "k_G", "strength of the glints; 0 leaves the bare caustics", "", 0, 10, 1.0},
         {"caustic_width", "w_c", "deviation of a glint around the fiber", "degrees", 1, 45, 15.0},
         {"caustic_fade", "Δη′", "how far past an eta prime of 2 the glint fades out", "", 0.01, 1, 0.3},
         {"caustic_limit", "Δh_M", "the widest band of h that feeds a glint", "", 0, 2, 0.5},
         {"eccentricity", "a", "the minor axis of the section over the major", "", 0.75, 1, 1.0},
         {.name = "twist",
          .symbol = "twist",
          .meaning = "the view's azimuth from the major axis",
          .unit = "degrees",
          .low = -360,
          .high = 360,
          .fallback = 0.0,
          .widens = {{"phi", Range{-180, 180}}},
          .isGeometry = true}});
    model.solver = {};
    model.formula = marschnerCall;
    model.nanosecondsPerSample = [](const Samples&) { return 150.0; };
    model.nanosecondsInDouble = {};
    return model;
}

Model ambient() {
    return {.name = "hair.ambient",
            .summary = "hair.chiang under a spherical-harmonic probe: its integrals against the light's coordinates",
            .source = chiangPaper,
            .inputs = inputsOfFiberAt("theta"),
            .outputs = {{"constant", "of 1: the albedo"},
                        {"tangent", "of t, along the fiber"},
                        {"normal", "of n, toward the view across the fiber"},
                        {"tangent_tangent", "of t t - b b"},
                        {"tangent_normal", "of t n"},
                        {"normal_normal", "of n n - b b"}},
            .axes = {{"theta", Axis{-90, 90, 64}}, {"sigma_a", Axis{0, 4, 64}}},
            .domain = {{"theta", Range{-80, 80}}, {"sigma_a", Range{0.05, 6}}},
            .isLight = false,
            .formula =
                [](Job& job, const Samples& s) {
                    return Call(hair::Ambient(),
                                {fiber(job, s, cosTheta(job, s["theta"])),
                                 job.upload(hair::evenPanelWidth(hair::widestPanel)), angle(job, s["theta"]),
                                 angle(job, s["tilt"]), variances(job, s), deviations(job, s), tints(job, s)});
                },
            .nanosecondsPerSample = [](const Samples&) { return 300.0; }};
}

Model albedo() {
    return {.name = "hair.albedo",
            .summary = "the share of light that each lobe of hair.chiang carries; roughness and tilt do not change it",
            .source = chiangPaper,
            .inputs = hairInputs({"theta", "eta", "sigma_a", "beta_m", "beta_n", "tilt", "h", "tint_*"}),
            .outputs = lobeOutputs(5),
            .axes = {{"theta", Axis{0, 90, 64}}, {"sigma_a", Axis{0, 4, 64}}},
            .domain = {{"theta", Range{0, 80}}, {"sigma_a", Range{0.05, 6}}},
            .formula =
                [](Job& job, const Samples& s) {
                    const hair::Fiber<Field> strand = fiber(job, s, cosTheta(job, s["theta"]));
                    if (s.has("h")) return Call(hair::NearAlbedo(), {strand, offset(job, s["h"]), tints(job, s)});
                    return Call(hair::FarAlbedo(),
                                {strand, job.upload(hair::evenPanelWidth(hair::widestPanel)), tints(job, s)});
                },
            .nanosecondsPerSample = [](const Samples&) { return 60.0; }};
}

Model transmittedOffset() {
    return {.name = "hair.h-tt",
            .summary = "the offset across the fiber whose TT path leaves at phi",
            .source = "d'Eon et al. 2014, A Fiber Scattering Model with Non-Separable Lobes",
            .inputs = hairInputs({"phi", "theta", "eta"}),
            .outputs = {{"h", "offset in radii; a real path has it only where sin(phi/2) is at least 1/eta_prime"}},
            .axes = {{"phi", Axis{0, 180, 64}}, {"theta", Axis{0, 90, 64}}},
            .domain = azimuthalDomain(),
            .isLight = false,
            .formula = [](Job& job, const Samples& s) {
                return Call(hair::TransmittedOffset(),
                            {cosTheta(job, s["theta"]), contrast(job, s), angle(job, halfPhi(s))});
            }};
}

Model etaPrime() {
    return {.name = "hair.eta-prime",
            .summary = "the index that an inclined ray meets in the normal plane",
            .source = marschnerPaper,
            .inputs = hairInputs({"theta", "eta"}),
            .outputs = {{"eta_prime", "the Bravais index, which grows without bound toward 90 degrees"}},
            .axes = {{"theta", Axis{0, 80, 64}}},
            .domain = azimuthalDomain(),
            .objective = Objective::relative,
            .isLight = false,
            .formula = [](Job& job, const Samples& s) {
                return Call(hair::EtaPrime(), {cosTheta(job, s["theta"]), contrast(job, s)});
            }};
}

}  // namespace

void addExactHair(std::vector<Model>& models) {
    models.push_back(chiang());
    models.push_back(deon(models));
    models.insert(models.end(), {marschner(models), longitudinal(), azimuthal(), distribution(), albedo(), ambient(),
                                 transmittedOffset(), etaPrime()});
}

}  // namespace kerato::catalog
