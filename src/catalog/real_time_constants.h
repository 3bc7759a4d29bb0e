// The constants of hair.fast and hair.accurate. Any values within their bounds keep the light finite and positive.
#pragma once

#include "catalog/entries.h"

namespace kerato::catalog {

std::vector<Declaration> fastConstants();
std::vector<Declaration> accurateConstants();

}  // namespace kerato::catalog
