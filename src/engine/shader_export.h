// A model's shader, and its error against the model that it stands in for.
#pragma once

#include "catalog/devices.h"
#include "shader/shader.h"

namespace kerato {

class ShaderExport {
  public:
    /// With no `against`, the reference is what the model was fitted to, or stands in for. It may have none.
    ShaderExport(const Model& model, const std::optional<std::string>& against, const Request& request,
                 const ShaderOptions& options);

    const Shader& shader() const { return shader_; }

    /// A sentence for the shader's header, or nothing without a reference.
    std::string measureError(const DeviceChoice& choice, const Progress& progress = {}) const;

  private:
    Model model_;
    std::optional<Model> reference_;
    Request request_;
    std::vector<std::string> outputs_;
    Shader shader_;
};

}  // namespace kerato
