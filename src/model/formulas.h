// The one list of the formulas that every back end compiles.
//
// A formula is a small struct whose members are its options. It declares a struct template Arguments<T> of nothing but
// T's, and a call operator that returns a std::array<T, n>. One that can be fitted declares Constants<T> the same way,
// and takes them as a second parameter.
#pragma once

#include <variant>

#include "eye/caustic.h"
#include "eye/caustic_approximations.h"
#include "eye/fast_caustic.h"
#include "eye/material.h"
#include "eye/tissue_approximations.h"
#include "hair/accurate.h"
#include "hair/ambient.h"
#include "hair/azimuthal.h"
#include "hair/fast.h"
#include "hair/kajiya_kay.h"
#include "hair/karis.h"
#include "hair/longitudinal.h"
#include "hair/lut.h"
#include "hair/marschner.h"
#include "hair/scattering.h"
#include "hair/series.h"
#include "hair/slab.h"
#include "hair/slab_approximations.h"
#include "model/kernels.h"
#include "surface/albedo.h"
#include "surface/classic.h"
#include "surface/cloth.h"
#include "surface/compensation.h"
#include "surface/fast_dfg.h"
#include "surface/fast_ggx.h"
#include "surface/karis_dfg.h"

namespace kerato {

/// Spreads a term over axes that it does not vary along.
struct Copy {
    template <class T>
    struct Arguments {
        T value;
    };

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& x) const {
        return {x.value};
    }
};

/// A formula that is known only at run time, as a user's is.
struct Interpreted {
    static constexpr int maxInputs = 25, maxSlots = 320;
    Code code;

    template <class T>
    using Arguments = std::array<T, maxInputs>;
    template <class T>
    using Constants = std::array<T, maxConstants>;

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& x, const Constants<T>& c) const {
        std::array<T, maxSlots> slots;
        T* next = slots.data();
        for (int i = 0; i < code.slots.constants; ++i) *next++ = c[i];
        for (int i = 0; i < code.slots.numbers; ++i) *next++ = T(code.numbers[i]);
        for (int i = 0; i < code.slots.arguments; ++i) *next++ = x[i];
        execute<T, 1>(code, [&](int slot, int /*lane*/) -> T& { return slots[slot]; });
        return {slots[code.results[0]]};
    }
};

/// An approximation as a part of another model, which hands it its constants as arguments.
template <class F>
struct WithConstants {
    template <class T>
    struct Arguments {
        typename F::template Arguments<T> arguments;
        typename F::template Constants<T> constants;
    };

    template <class T>
    KERATO_HD auto operator()(const Arguments<T>& x) const {
        return F()(x.arguments, x.constants);
    }
};

using Formula = std::variant<
    Copy, Interpreted, hair::Longitudinal, hair::NearAzimuthal, hair::FarAzimuthal, hair::NearAlbedo, hair::FarAlbedo,
    hair::AzimuthalMoments, hair::AzimuthalFilter, hair::Product, hair::DifferenceAngle, hair::EtaPrime,
    hair::TransmittedOffset, hair::FromAngles<hair::Karis>, hair::KarisDistribution, hair::KarisEtaPrime,
    hair::KarisOffset, hair::KarisLogistic, hair::Marschner, hair::FromAngles<hair::KajiyaKay>,
    hair::FromAngles<hair::ClosedForm<hair::Fast>>, hair::FromAngles<hair::ClosedForm<hair::Accurate>>,
    hair::FromAngles<hair::Lut>, hair::DualScattering, hair::Ambient, hair::SlabPaths, hair::KarisDiffuse,
    hair::DualSlab, hair::ChiangColor, eye::Refraction, eye::Parallax, eye::Snell, eye::FastRefraction, eye::Caustic,
    eye::FastCaustic, eye::TabulatedCaustic, eye::MaskedCaustic, eye::UnrealIris, WithConstants<eye::FastCaustic>,
    WithConstants<eye::MaskedCaustic>, WithConstants<eye::UnrealIris>, eye::TissuePaths<false>, eye::TissuePaths<true>,
    eye::Subsurface, eye::Gaussians, eye::IrisCoordinates, eye::WetSurface, eye::EyeShading, surface::Reflectance,
    surface::Schlick, surface::IdealRay, surface::Classic, surface::Ggx, surface::GgxTerms, surface::FastGgx,
    surface::Albedo<surface::FastGgx>, surface::Albedo<surface::Classic>, surface::GgxAlbedo,
    surface::CompensationMeans, surface::CompensatedGgx, surface::SplitSum, surface::ClothAlbedo, surface::FastDfg,
    surface::KarisDfg, WithConstants<surface::FastDfg>>;

template <class F>
concept TracesPaths = requires(typename F::template Arguments<float> x) { x.firstPath; };

/// Never run in double: a step of a table's solver, or an estimate whose noise is far above a float's.
template <class F>
inline constexpr bool isSingleOnly =
    std::same_as<F, hair::AzimuthalMoments> || std::same_as<F, hair::AzimuthalFilter> || TracesPaths<F>;

/// A formula that integrates, and so costs hundreds of times what the others do.
template <class F>
concept Integral =
    TracesPaths<F> || std::same_as<F, eye::Caustic> || std::same_as<F, surface::CompensationMeans> ||
    std::same_as<F, surface::ClothAlbedo> || requires(typename F::template Arguments<float> x) { x.highlightWidth; } ||
    requires(typename F::template Arguments<float> x) { x.panelWidth; };

}  // namespace kerato
