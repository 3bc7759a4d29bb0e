#include "catalog/azimuthal_series.h"

#include <algorithm>
#include <numeric>

#include "hair/accuracy.h"

namespace kerato::catalog {
namespace {

constexpr std::size_t runLength = hair::AzimuthalMoments::runLength;
static_assert(runLength == CosineSums::runLength);

/// Whether the first and last angle add up to this many degrees, and so do the second and second last, and so on.
bool pairsAddUpTo(const std::vector<double>& angles, double degrees) {
    return std::equal(angles.begin(), angles.end(), angles.rbegin(),
                      [&](double a, double b) { return std::abs(wrapDegrees(a + b - degrees)) < 1e-9; });
}

const float* floats(const Field& field) {
    return static_cast<const float*>(field.data);
}

}  // namespace

AzimuthalSeries::AzimuthalSeries(Job& job, const Samples& samples, const AzimuthalProblem& problem,
                                 const hair::Fiber<Field>& fiber, const Column& deviation, double panelWidth)
    : job_(job),
      problem_(problem),
      fiber_(fiber),
      phi_(samples["phi"]),
      deviation_(deviation),
      panelWidth_(panelWidth),
      fibers_(fiber.cosTheta.shape | fiber.contrast.shape | fiber.sigma.shape) {
    for (int axis = 0; axis < maxRank; ++axis)
        if (phi_.shape().varies(axis) && phi_.shape().size[axis] == phi_.shape().count() && !rows().varies(axis))
            phiAxis_ = axis;
    if (phiAxis_ < 0 || job.precision() != Precision::single) return;

    const double leastEta = samples["eta"].least();
    termCounts_ = map(
        [&](double w) {
            return static_cast<double>(roundUp(hair::termCount(problem.detector, w, leastEta, job.tolerance()), 2));
        },
        deviation);
    terms_ = roundUp(static_cast<std::size_t>(termCounts_.greatest()), CosineSums::termAlignment);
    runs_ = roundUp(terms_, runLength) / runLength;
}

bool AzimuthalSeries::isWorthwhile() const {
    if (terms_ == 0) return false;
    const auto fibers = static_cast<double>(fibers_.count()), filters = static_cast<double>(deviation_.shape().count());
    const auto angles = static_cast<double>(phi_.shape().count()), terms = static_cast<double>(terms_);
    const double texels = static_cast<double>(rows().count()) * angles;

    constexpr double mostScratchValues = 32e6;
    if (terms * (3 * fibers + filters + 2 * angles) > mostScratchValues) return false;

    // Operations at a node: about 280 for a texel's path and six detectors, and 450 for a path and a run of moments.
    const double nodes = nodesPerPanel * (pi / 2) / panelWidth_;
    const double direct = texels * nodes * 280;
    const double series =
        fibers * static_cast<double>(runs_) * nodes * 450 + terms * (2 * texels + 100 * filters + 20 * angles);
    return series < direct;
}

bool AzimuthalSeries::canApply(const hair::Lobes<Field>& gain) const {
    return (gain.front().shape | rows()) == rows();
}

hair::Lobes<Field> AzimuthalSeries::sum(const Wanted& wanted, const hair::Lobes<Field>& gain) const {
    // A run of low terms needs only the nodes that resolve those terms.
    const Column firstTerm = Column::tabulate(solverAxis, runs_, [](double run) { return run * runLength; });
    const Column panelWidth = map(
        [&](double first) { return std::max(panelWidth_, hair::panelWidthForMoments(first + runLength)); }, firstTerm);
    const auto moments = job_.run(hair::AzimuthalMoments{problem_.attenuation},
                                  {fiber_, job_.upload(panelWidth), job_.upload(firstTerm)});
    const Column term = Column::tabulate(0, terms_, [](double k) { return k; });
    const auto [filters] = job_.run(hair::AzimuthalFilter{problem_.detector},
                                    {job_.upload(Column::along(1, deviation_.values())), job_.upload(term)});

    CosineSums work{};
    work.termStride = static_cast<std::uint32_t>(Job::outputStride(moments.front().shape));
    work.runStride = static_cast<std::uint32_t>(fibers_.count());
    work.filters = floats(filters);
    work.termCounts = job_.uploadFloats({termCounts_.values().begin(), termCounts_.values().end()});
    work.terms = static_cast<std::uint32_t>(terms_);
    setBasis(work);

    hair::Lobes<Field> lobes;
    for (int p = 0; p < hair::lobeCount; ++p) {
        if (!wanted[p]) continue;
        lobes[p] = job_.allocate(rows() | phi_.shape());
        work.planes[work.planeCount++] = {floats(moments[p * runLength]),
                                          p == hair::Residual,
                                          {gain[p].data, gain[p].uniform},
                                          static_cast<float*>(lobes[p].data)};
    }
    setRows(work, gain.front().shape);
    job_.device().run(work);
    return lobes;
}

void AzimuthalSeries::setBasis(CosineSums& work) const {
    const std::vector<double>& angles = phi_.values();
    work.angleCount = static_cast<std::uint32_t>(angles.size());
    if (pairsAddUpTo(angles, 0)) work.oddSignInMirror = 1;
    if (pairsAddUpTo(angles, 180)) work.oddSignInMirror = -1;
    work.basisAngles = work.oddSignInMirror != 0 ? (work.angleCount + 1) / 2 : work.angleCount;
    const std::size_t stride = roundUp(work.basisAngles, CosineSums::basisAlignment);
    work.basisStride = static_cast<std::uint32_t>(stride);

    // Chebyshev's recurrence, which in double stays far more precise than the floats that it fills.
    std::vector<float> basis(terms_ * stride);
    std::vector<double> cosPhi(work.basisAngles), current(work.basisAngles, 1.0);
    std::transform(angles.begin(), angles.begin() + work.basisAngles, cosPhi.begin(), cosDegrees);
    std::vector<double> previous = cosPhi;
    for (std::size_t k = 0; k < terms_; ++k) {
        for (std::size_t j = 0; j < cosPhi.size(); ++j) {
            basis[k * stride + j] = static_cast<float>(current[j]);
            previous[j] = 2 * cosPhi[j] * current[j] - previous[j];
        }
        std::swap(previous, current);
    }
    work.basis = job_.uploadFloats(basis);
}

void AzimuthalSeries::setRows(CosineSums& work, const Shape& gains) const {
    // A tile of rows runs to its longest series, so rows are walked first along an axis of constant roughness. That is
    // free only while each row is contiguous; otherwise it is neighboring rows that must be neighbors in memory.
    const PerAxis valueStrides = (rows() | phi_.shape()).strides();
    std::array<int, maxRank> order{};
    std::iota(order.begin(), order.end(), 0);
    auto* first = std::find_if(order.begin(), order.end(),
                               [&](int axis) { return rows().size[axis] >= 16 && !deviation_.shape().varies(axis); });
    if (valueStrides[phiAxis_] == 1 && first != order.end()) std::rotate(order.begin(), first, first + 1);
    const auto reordered = [&](const PerAxis& numbers) {
        PerAxis result;
        std::transform(order.begin(), order.end(), result.begin(), [&](int axis) { return numbers[axis]; });
        return result;
    };

    work.rows = {reordered(rows().size)};
    work.momentStrides = reordered(fibers_.strides());
    work.filterStrides = reordered(deviation_.shape().strides());
    work.valueStrides = reordered(valueStrides);
    work.angleStride = valueStrides[phiAxis_];
    work.gainStrides = reordered(gains.strides());
}

}  // namespace kerato::catalog
