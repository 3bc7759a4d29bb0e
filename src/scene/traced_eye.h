// An eye whose cornea, caustic and tissue are the exact models', or with one of the first two an approximation's.
#pragma once

#include <map>
#include <span>

#include "model/texture.h"
#include "scene/eye_setting.h"
#include "scene/sclera.h"
#include "scene/subject.h"

namespace kerato::scene {

bool isRefraction(const Model& model);
bool isCaustic(const Model& model);

class TracedEye {
  public:
    TracedEye(Device& device, const EyeSetting& eye, Request request, const Stage& stage);

    /// With each model in place of the exact one of its kind. The pictures differ over the cornea alone.
    void draw(std::span<const Hit> hits, const std::vector<const Model*>& models,
              const std::vector<Rendering*>& pictures);

  private:
    const std::vector<Texture>& causticsOf(const Model& model);
    std::vector<Rgb> irisRadiance(std::span<const Hit> hits, const Model& model);
    Rgb highlightsAt(const Vector3& normal, double cornea) const;

    Device& device_;
    std::unique_ptr<Device> host_;
    const EyeSetting& eye_;
    Request request_;
    const Stage& stage_;
    Sclera sclera_;
    double lightRadius_, contrast_;
    std::shared_ptr<const Texture> irisMap_, scleraMap_;
    std::map<std::string, std::vector<Texture>> caustics_;  ///< by model, and then by light
};

}  // namespace kerato::scene
