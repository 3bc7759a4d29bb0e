// The textures that a model bakes for itself.
#pragma once

#include "model/model.h"
#include "model/texture.h"

namespace kerato::catalog {

/// The outputs at every sample. They are computed on the CPU whatever the job's device, so that every device gets the
/// same texels.
std::vector<Column> tabulate(const Model& model, const Samples& samples, const std::vector<std::string>& outputs,
                             double tolerance = defaultTolerance);

/// Between two samples of a curve, a straight line lies above it by a twelfth of the second difference on average.
/// Taking that off each texel more than halves the error of a smooth table, at no cost to the shader.
Column sharpened(const Column& exact);

/// Rounded to half precision. A column that is a color makes three channels.
Texture textureOf(const std::string& name, const std::vector<Column>& channels);

/// The texture of this name, which is made again only when `key` is not what it was the last time.
std::shared_ptr<const Texture> kept(const std::string& name, const std::vector<double>& key,
                                    const std::function<Texture()>& make);

}  // namespace kerato::catalog
