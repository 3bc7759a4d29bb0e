// A table's description as JSON, which is written both into the texture and beside it.
#pragma once

#include "texture/description.h"

namespace kerato {

std::string toText(const TableDescription& description);

TableDescription parseDescription(const std::string& name, std::string_view text);

/// With the description in it.
RasterHeader rasterOf(const TableDescription& description);

}  // namespace kerato
