#include "catalog/real_time_constants.h"

namespace kerato::catalog {

/// In the order of hair::Fast::Constants.
std::vector<Declaration> fastConstants() {
    return {{"bessel_foot", "height at x = 0 of the upper line of 1/(2 pi I0e^2), before the bend", {0.1, 0.6}},
            {"bessel_bend", "how much flatter the lower line is", {0, 0.7}},
            {"r_lift", "what beta_n^2 adds to cos^2(phi/2)", {0.01, 0.5}},
            {"r_grazing", "eighth root of R's Fresnel term at grazing incidence", {0.5, 0.85}},
            {"r_grazing_rough", "its loss with beta_n^2 cos(theta_o)", {0, 0.3}},
            {"r_fall", "its fall with the cosine of incidence", {0.2, 0.6}},
            {"r_fall_rough", "how beta_n^2 cos(theta_o) weakens that fall", {0, 0.4}},
            {"r_base", "R's reflectance at normal incidence, times its normalization", {0, 0.01}},
            {"tt_peak", "log(N/cos(theta_o)) straight ahead, for rough hair at a grazing view", {-4, 0}},
            {"tt_peak_view", "its fall with cos(theta_o)", {0, 3}},
            {"tt_peak_smooth_0", "what smoothness adds to the peak", {-1, 2}},
            {"tt_peak_smooth_1", "the same, times cos(theta_o)", {-1, 2}},
            {"tt_fall_0", "fall of log N with cos^2(phi/2), for rough hair", {0, 5}},
            {"tt_fall_1", "the same, times smoothness", {-5, 2}},
            {"tt_focus", "further fall, times smoothness^2 cos(theta_o)", {0, 15}},
            {"tt_edge", "fall with cos^6(phi/2), times smoothness^2", {0, 15}},
            {"trt_spread", "deviation of TRT in sin(phi/2) for smooth hair at a grazing view", {0.3, 1.5}},
            {"trt_focus", "how cos(theta_o) closes it to the caustic", {0.3, 1.5}},
            {"trt_roughness", "what beta_n^2 adds to its variance", {0.1, 2}},
            {"trt_peak", "logarithm of TRT's strength at a grazing view", {-6, -2}},
            {"trt_peak_view", "its fall with cos^2(theta_o)", {0, 3}},
            {"path_grazing", "path length in radii at a grazing view", {2.2, 3.5}},
            {"path_view", "how cos(theta_o) shortens it", {0, 1.3}}};
}

/// In the order of hair::Accurate::Constants.
std::vector<Declaration> accurateConstants() {
    return {
        {"bessel_lift", "root of what lifts the foot of M's Bessel term", {0.5, 0.8}},
        {"bessel_reach", "how soon that lift ends", {0.3, 0.6}},
        {"half_blur", "the w^2 at which blur = w^2/(half_blur + w^2) is 1/2", {0.03, 1}},
        {"r_contrast", "how blur flattens cos^2(phi/2)", {0, 0.95}},
        {"r_lift", "what blur adds to it", {0.002, 0.2}},
        {"r_lift_rough", "what blur^3 adds to it", {0, 0.3}},
        {"r_peak", "log of R's Fresnel term at grazing incidence, times its normalization", {-4, -1}},
        {"r_peak_blur", "its rise with blur", {-1, 1}},
        {"r_view", "its fall with cos(theta_o)", {-1, 2}},
        {"r_view_blur", "its fall with blur cos(theta_o)", {0, 4}},
        {"r_view_curve", "its rise with blur cos^2(theta_o)", {0, 2}},
        {"r_fall_0", "its fall with the cosine of incidence", {1, 8}},
        {"r_fall_1", "the same, times the blurred cos(phi/2)", {0, 4}},
        {"r_base_view_0", "reflectance left near normal incidence, times cos(theta_o)", {-0.01, 0.01}},
        {"r_base_view_1", "the same, times blur", {-0.01, 0.02}},
        {"r_base_facing_0", "reflectance left near normal incidence, times the blurred cos(phi/2)", {0, 0.01}},
        {"r_base_facing_1", "the same, times blur", {-0.01, 0.01}},
        {"tt_spread", "deviation of TT's core in cos(phi/2) for smooth hair at a grazing view", {0.6, 1.5}},
        {"tt_focus", "how 1/eta' narrows it", {0, 1.5}},
        {"tt_roughness_0", "what w adds to its variance", {0, 0.5}},
        {"tt_roughness_1", "what w^2 adds to its variance", {0.1, 1.5}},
        {"tt_edge", "cos^2(phi/2) at which TT ends, for smooth hair at a grazing view", {0.5, 1.2}},
        {"tt_edge_focus", "how 1/eta' draws the edge in", {0, 0.6}},
        {"tt_edge_rough", "how w^2 moves it out", {0, 1}},
        {"tt_edge_blur", "how blur^2/eta' moves it out", {0, 2}},
        {"tt_trim", "how the edge concentrates the lobe, times 1/eta'", {0, 5}},
        {"tt_trim_focus", "the same, less times 1/eta'^2", {0, 6}},
        {"tt_trim_edge", "the same, over the edge", {0, 0.5}},
        {"tt_share_0", "TT's share of the light times its normalization and eta', at a grazing view", {0.1, 0.7}},
        {"tt_share_1", "the same, times 1/eta'", {-1, 0.5}},
        {"tt_share_2", "the same, times 1/eta'^2", {-0.5, 1}},
        {"trt_spread", "deviation of TRT in sin(phi/2) for smooth hair at a grazing view", {0.3, 1.5}},
        {"trt_focus", "how 1/eta'^2 closes it to the caustic", {0.5, 4}},
        {"trt_variance", "its least variance", {0.001, 0.05}},
        {"trt_roughness", "what w^2 adds to its variance", {0.1, 2}},
        {"trt_tail", "how much faster it falls behind the fiber", {0, 3}},
        {"trt_share", "TRT's share of the light times its normalization and eta', near normal incidence", {0, 0.05}},
        {"trt_grazing", "fourth root of what a grazing view adds to that", {0.4, 1}},
        {"trt_grazing_fall", "its fall with 1/eta'", {0.3, 1.5}},
        {"residual_ratio", "log of the residual's N over TRT's share, at a grazing view", {-4, 0.5}},
        {"residual_ratio_fall", "its fall with 1/eta'", {0, 8}},
        {"path_side", "how rays that leave sideways shorten the chord", {0, 8}},
        {"path_blur", "how blur shortens it", {0, 0.5}},
        {"path_front", "how TRT's offset shortens it; TRT is too faint for the total to tell", {0, 0.5}, false}};
}

}  // namespace kerato::catalog
