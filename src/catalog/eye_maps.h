// The maps of an eye: the user's own, or else those that the catalog's models bake.
#pragma once

#include "catalog/eye_arguments.h"

namespace kerato::catalog {

/// For the input `iris_map`, the default table of the model eye.iris-map. `dimension` gives an input that it depends
/// on.
std::shared_ptr<const Texture> bakedMap(const std::string& input,
                                        const std::function<double(const std::string&)>& dimension);

/// `x` is an Uploader or a Tracer.
template <class Source>
std::shared_ptr<const Texture> mapOf(Source& x, const std::string& input) {
    return x.has(input) ? x.image(input) : bakedMap(input, [&](const std::string& name) { return x.fixed(name); });
}

Input limbusColorWidthInput();
Input causticMapInput();

}  // namespace kerato::catalog
