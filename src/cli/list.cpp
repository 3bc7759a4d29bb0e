#include <iostream>

#include "catalog/catalog.h"
#include "cli/commands.h"
#include "files/json.h"
#include "files/material.h"
#include "report/tables.h"

namespace kerato::cli {

int runList(bool asJson) {
    Json json{{"format", jsonFormat}};
    TextTable exact{{"exact model", ""}}, approximate{{"approximation", ""}}, materials{{"material", ""}};
    for (const Model& model : allModels()) {
        const bool isExact = !model.trace;
        json["models"].push_back(
            {{"name", model.name}, {"kind", isExact ? "exact" : "approximation"}, {"summary", model.summary}});
        (isExact ? exact : approximate).push_back({"  " + model.name, model.summary});
    }
    for (const Material& material : builtInMaterials()) {
        json["materials"].push_back({{"name", material.name}, {"summary", material.description}});
        materials.push_back({"  " + material.name, material.description});
    }

    TextTable all = exact;
    for (const TextTable& section : {approximate, materials}) {
        all.emplace_back();
        all.insert(all.end(), section.begin(), section.end());
    }
    std::cout << (asJson ? toText(json) : aligned(all));
    return 0;
}

}  // namespace kerato::cli
