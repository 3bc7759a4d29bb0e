#include "engine/engine.h"

#include <algorithm>

#include "data/built_in.h"
#include "files/json.h"
#include "files/toml.h"
#include "model/error.h"

namespace kerato {
namespace {

template <class Enum, std::size_t Count>
Enum named(const std::array<std::string_view, Count>& names, const Json& name) {
    return static_cast<Enum>(std::find(names.begin(), names.end(), name.get<std::string>()) - names.begin());
}

Engine engineFrom(const data::File& file) {
    const Json json = Json::parse(tomlAsJson(std::string(file.name), file.text));
    Engine engine{.name = std::string(file.name),
                  .description = json.at("description"),
                  .tested = json.at("tested"),
                  .language = named<Language>(languageNames, json.at("language")),
                  .extension = json.at("extension"),
                  .flatFormat = named<ImageFormat>(imageFormatNames, json.at("images")),
                  .volumeFormat = {},
                  .firstRow = json.at("first_row_v") == 0 ? FirstRow::atZero : FirstRow::atOne,
                  .files = {}};
    if (json.contains("volumes")) engine.volumeFormat = named<ImageFormat>(imageFormatNames, json["volumes"]);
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
