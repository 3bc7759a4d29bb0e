#include "model/error.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "model/text.h"

namespace kerato {
namespace {

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, replace}));
        }
    }
    return row.back();
}

}  // namespace

std::optional<std::string> nearestName(std::string_view name, const std::vector<std::string>& known) {
    const std::string wanted = lowerCase(name);
    std::optional<std::string> nearest;
    std::size_t least = std::min(wanted.size(), std::size_t{2} + wanted.size() / 5);
    for (const std::string& candidate : known) {
        const bool isPart = wanted.size() > 3 && candidate.find(wanted) != std::string::npos;
        const std::size_t distance = std::min(editDistance(wanted, candidate), isPart ? 1 : least + 1);
        if (distance < least || (distance == least && !nearest && wanted.size() > 3)) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string suggestion(std::string_view name, const std::vector<std::string>& known) {
    if (const auto nearest = nearestName(name, known)) return fmt::format("did you mean {}?", *nearest);
    return known.empty() ? "there are none" : fmt::format("choose from {}", fmt::join(known, ", "));
}

InputError unknownName(std::string_view kind, std::string_view name, const std::vector<std::string>& known) {
    return InputError("unknown {} '{}'; {}", kind, name, suggestion(name, known));
}

}  // namespace kerato
