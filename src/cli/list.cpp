#include <iostream>

#include "catalog/catalog.h"
#include "cli/commands.h"
#include "engine/engine.h"
#include "files/json.h"
#include "files/material.h"
#include "report/tables.h"

namespace kerato::cli {

int runList(bool asJson) {
    Json json{{"format", jsonFormat}};
    TextTable exact{{"exact model", ""}}, approximate{{"approximation", ""}}, materials{{"material", ""}},
        recipes{{"recipe", ""}}, engines{{"engine", ""}};
    for (const Model& model : allModels()) {
        const bool isExact = !model.trace;
        json["models"].push_back(
            {{"name", model.name}, {"kind", isExact ? "exact" : "approximation"}, {"summary", model.summary}});
        (isExact ? exact : approximate).push_back({"  " + model.name, model.summary});
    }
    const auto add = [&](const char* key, TextTable& table, const auto& items) {
        for (const auto& item : items) {
            json[key].push_back({{"name", item.name}, {"summary", item.description}});
            table.push_back({"  " + item.name, item.description});
        }
    };
    add("materials", materials, builtInMaterials());
    add("recipes", recipes, builtInRecipes());
    add("engines", engines, allEngines());
    struct Page {
        std::string name{webEngine}, description = "a live WebGL 2 page of several models, which opens from disk";
    };
    add("engines", engines, std::array{Page()});

    TextTable all = exact;
    for (const TextTable& section : {approximate, materials, recipes, engines}) {
        all.emplace_back();
        all.insert(all.end(), section.begin(), section.end());
    }
    std::cout << (asJson ? toText(json) : aligned(all));
    return 0;
}

}  // namespace kerato::cli
