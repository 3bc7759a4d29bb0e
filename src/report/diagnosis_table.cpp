#include "report/diagnosis_table.h"

#include <fmt/format.h>

#include "files/json.h"

namespace kerato {

TextTable texelTable(const Diagnosis& diagnosis) {
    TextTable table{{"channel", "output", "relative error", "rms", "worst", "worst at"}};
    for (const TexelError& error : diagnosis.channels)
        table.push_back({channelNames.at(error.channel), error.output, percent(error.relative),
                         fmt::format("{:.3g}", error.rms), fmt::format("{:.3g}", error.max),
                         error.isEmpty ? "the channel is missing or empty" : describe(error.worstPoint)});
    return table;
}

std::vector<std::string> verdictOf(const Diagnosis& diagnosis) {
    if (diagnosis.mistakes.empty())
        return {
            fmt::format("Its error is {}{}", percent(diagnosis.error),
                        diagnosis.error > 0.02 ? ", and no known slip explains that; is it in another layout?" : ".")};
    std::vector<std::string> lines;
    for (const Mistake& mistake : diagnosis.mistakes) lines.push_back("Likely mistake: " + mistake.text + '.');
    lines.push_back(fmt::format("Its error is {}, and would be about {} without {}.", percent(diagnosis.error),
                                percent(diagnosis.errorWithout), diagnosis.mistakes.size() == 1 ? "that" : "those"));
    return lines;
}

Json toJson(const Diagnosis& diagnosis) {
    Json json{{"texels", {{"relative", diagnosis.error}}}, {"mistakes", Json::array()}};
    for (const TexelError& error : diagnosis.channels)
        json["texels"]["channels"][channelNames.at(error.channel)] = {
            {"relative", error.relative}, {"rms", error.rms}, {"max", error.max}};
    for (const auto& [kind, text] : diagnosis.mistakes) json["mistakes"].push_back({{"kind", kind}, {"text", text}});
    return json;
}

}  // namespace kerato
