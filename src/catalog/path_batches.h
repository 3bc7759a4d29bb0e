// The paths of each sample, split along the solver's axis until there are enough batches to fill a GPU.
#pragma once

#include "model/input.h"
#include "model/job.h"

namespace kerato::catalog {

inline Input pathsInput(double usual) {
    return {"paths", "paths", "paths for each value; four times as many halve the error", "", 16, 1 << 24, usual};
}

class PathBatches {
  public:
    /// A formula with many outputs asks for batches that are `longer` by some factor, so that adding them up stays
    /// cheap.
    PathBatches(const Column& paths, const Shape& samples, std::size_t longer = 1);

    const Column& paths() const { return paths_; }

    /// With 0, the first path of each batch. With 1, that of the next.
    Column boundary(double offset) const;

    /// Over each sample's paths, from the sums of its batches.
    Column mean(Job& job, const Field& sums) const;

  private:
    Column paths_;
    std::size_t count_;
};

}  // namespace kerato::catalog
