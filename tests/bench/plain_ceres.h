// A fit of hair.fast as Ceres's tutorial would have it: an autodiff residual block for each sample.
#pragma once

#include <memory>

#include "model/device.h"

namespace kerato::bench {

/// Times that, on every core, beside kerato's whole fit on `device`, and holds their final costs together.
void addFitAgainstCeres(const std::string& name, const std::shared_ptr<Device>& device, std::size_t samples,
                        double target);

}  // namespace kerato::bench
