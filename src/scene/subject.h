// A model with its material settled, which a scene evaluates at many directions.
#pragma once

#include <span>

#include "model/resolve.h"

namespace kerato::scene {

class Subject {
  public:
    /// Inputs that the model lacks are passed over. What it was made for wins over the request's defaults.
    Subject(const Model& model, const Request& request);

    const Model& model() const { return model_; }
    const Samples& material() const { return material_; }

    /// The values of one output. A gray one has the same three times.
    using Colors = std::array<std::span<const float>, 3>;

    /// Evaluates the outputs at the `points` that it has inputs for. A table's are clamped, as a sampler
    /// clamps them. The values last as long as the job.
    std::vector<Colors> evaluate(Job& job, const Samples& points, const std::vector<std::string>& outputs) const;

  private:
    Model model_;
    Samples material_;
};

/// The points of a scene go to the device this many at a time, so that memory stays small.
inline constexpr std::size_t pointsPerBatch = std::size_t{1} << 17;

}  // namespace kerato::scene
