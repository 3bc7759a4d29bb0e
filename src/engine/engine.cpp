#include "engine/engine.h"

#include <algorithm>

#include "data/built_in.h"
#include "files/json.h"
#include "files/toml.h"
#include "model/error.h"
#include "model/named.h"

namespace kerato {
namespace {

Engine engineFrom(const data::File& file) {
    const Json json = Json::parse(tomlAsJson(std::string(file.name), file.text));
    Engine engine{.name = std::string(file.name),
                  .description = json.at("description"),
                  .tested = json.at("tested"),
                  .language = choiceNamed<Language>("language", json.at("language"), languageNames),
                  .extension = json.at("extension"),
                  .flatFormat = choiceNamed<ImageFormat>("images", json.at("images"), imageFormatNames),
                  .volumeFormat = {},
                  .firstRow = json.at("first_row_v") == 0 ? FirstRow::atZero : FirstRow::atOne,
                  .files = {}};
    if (json.contains("volumes"))
        engine.volumeFormat = choiceNamed<ImageFormat>("volumes", json["volumes"], imageFormatNames);
    for (const Json& extra : json.at("file"))
        engine.files.push_back({extra.at("name"), extra.at("text"), extra.value("for_each_texture", false)});
    return engine;
}

}  // namespace

ShaderOptions Engine::adapted(ShaderOptions options) const {
    options.slices = volumeFormat ? Slices::volume : Slices::flat;
    options.firstRow = firstRow;
    return options;
}

const std::vector<Engine>& allEngines() {
    static const std::vector<Engine> engines = [] {
        std::vector<Engine> all;
        for (const data::File& file : data::engines()) all.push_back(engineFrom(file));
        return all;
    }();
    return engines;
}

const Engine& findEngine(std::string_view name) {
    if (const Engine* engine = findNamed(allEngines(), name)) return *engine;
    std::vector<std::string> names = namesOf(allEngines());
    names.emplace_back(webEngine);
    throw unknownName("engine", name, names);
}

}  // namespace kerato
