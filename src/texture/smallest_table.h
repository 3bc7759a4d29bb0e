// The smallest table that meets an error.
#pragma once

#include "texture/description.h"

namespace kerato {

struct SizedTable {
    TableDescription description;
    double error;  ///< of its worst file
};

/// Chooses the count of every axis. The error is what `compare` reports of the file, with its filtering and rounding,
/// and one texel fewer on any axis would pass `maxError`. Throws if no table within the search's limit meets it.
SizedTable smallestTable(Device& device, const TableDescription& table, double maxError, const Progress& progress = {});

}  // namespace kerato
