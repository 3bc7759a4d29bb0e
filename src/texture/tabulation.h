// Computes a table's texels.
#pragma once

#include "texture/description.h"
#include "texture/strip.h"

namespace kerato {

/// A strip's floats stay in the last-level cache from the kernel that writes them to the loop that packs them.
inline constexpr std::size_t valuesPerStrip = std::size_t{1} << 21;

/// Throws if a value is one that the buffer's type cannot hold.
void fillStrip(StripBuffer& buffer, const Strip& strip, const TableDescription& description, const Samples& samples,
               Device& device);

/// A table of one file in memory, rounded as that file would be. It sets the description's ranges and rounding errors.
Texture tabulate(Device& device, TableDescription& description, const Progress& progress = {});

}  // namespace kerato
