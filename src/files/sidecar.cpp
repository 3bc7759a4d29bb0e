#include "files/sidecar.h"

#include <algorithm>

#include "files/json.h"
#include "io/input_file.h"

namespace kerato {

std::filesystem::path descriptionPath(std::filesystem::path texture) {
    return texture += ".json";
}

std::optional<DescriptionText> findDescription(const ImageFile& file) {
    if (!file.header().description.empty()) return DescriptionText{file.name(), file.header().description};
    const std::filesystem::path beside = descriptionPath(file.name());
    if (!std::filesystem::exists(beside)) return std::nullopt;
    return DescriptionText{beside.string(), readSmallFile(beside)};
}

std::vector<Range> rangesFromJson(const Json& description, std::size_t channels) {
    if (findMember(description, "scale") == nullptr) return {};
    std::vector<Range> ranges;
    for (std::size_t c = 0; c < channels; ++c) {
        const double offset = member(description, "offset").value(channelNames.at(c), 0.0);
        ranges.push_back({offset, offset + member(description, "scale").value(channelNames.at(c), 1.0)});
    }
    if (std::all_of(ranges.begin(), ranges.end(), [](const Range& range) { return range == Range{0, 1}; })) return {};
    return ranges;
}

std::vector<Range> rangesOf(const ImageFile& file, std::size_t channels) {
    std::vector<Range> ranges;
    if (const auto found = isNormalized(file.header().type) ? findDescription(file) : std::nullopt)
        readJson(found->name, found->text, [&](const Json& json) { ranges = rangesFromJson(json, channels); });
    return ranges;
}

}  // namespace kerato
