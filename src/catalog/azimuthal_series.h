// The far-field N on a grid, by the cosine series of hair/series.h.
#pragma once

#include "catalog/azimuthal_solver.h"

namespace kerato::catalog {

class AzimuthalSeries {
  public:
    /// `panelWidth` is what a direct sum would take for the smoothest fiber among the samples.
    AzimuthalSeries(Job& job, const Samples& samples, const AzimuthalProblem& problem, const hair::Fiber<Field>& fiber,
                    const Column& deviation, double panelWidth);

    /// Whether φ has an axis to itself, and enough texels share each fiber's moments to beat a direct sum.
    /// A series is accurate only against a lobe's peak and not in its far tails, so it is never used in double.
    bool isWorthwhile() const;

    /// Whether sum() can multiply by these.
    bool canApply(const hair::Lobes<Field>& gain) const;

    hair::Lobes<Field> sum(const Wanted& wanted, const hair::Lobes<Field>& gain) const;

  private:
    Shape rows() const { return fibers_ | deviation_.shape(); }
    void setBasis(CosineSums& work) const;
    void setRows(CosineSums& work, const Shape& gains) const;

    Job& job_;
    const AzimuthalProblem& problem_;
    const hair::Fiber<Field>& fiber_;
    const Column& phi_;
    const Column& deviation_;
    double panelWidth_;
    Shape fibers_;
    int phiAxis_ = -1;  ///< −1 unless φ has an axis to itself
    Column termCounts_;
    std::size_t terms_ = 0, runs_ = 0;
};

}  // namespace kerato::catalog
