#include "catalog/catalog.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "catalog/entries.h"
#include "data/built_in.h"
#include "model/named.h"

namespace kerato {

std::shared_ptr<const Model> catalog::earlier(const std::vector<Model>& models, std::string_view name) {
    return std::make_shared<Model>(requireNamed(models, "model", name));
}

std::vector<Constant> catalog::shipped(const std::string& model, const std::vector<Declaration>& declarations) {
    const auto values = nlohmann::json::parse(requireNamed(data::constants(), "fit", model).text).at("constants");
    std::vector<Constant> constants;
    for (const auto& [name, meaning, bounds, isFree] : declarations)
        constants.push_back({name, meaning, values.at(name).get<double>(), bounds, isFree});
    return constants;
}

Input catalog::filterInput() {
    return {.name = "filter",
            .symbol = "filter",
            .meaning = "the weights between texels: exact, or rounded to 8 bits as a GPU's are",
            .fallback = "exact",
            .choices = {"exact", "gpu"}};
}

const std::vector<Model>& allModels() {
    static const std::vector<Model> models = [] {
        std::vector<Model> all;
        catalog::addExactHair(all);
        catalog::addRealTimeHair(all);
        catalog::addKaris(all);
        catalog::addKajiyaKay(all);
        catalog::addMultipleScattering(all);
        catalog::addExactEye(all);
        catalog::addEyeRefractions(all);
        catalog::addEyeCaustics(all);
        catalog::addTissue(all);
        catalog::addEyeMaps(all);
        catalog::addEyeMaterial(all);
        catalog::addSurfaceInterfaces(all);
        catalog::addSurfaceBrdfs(all);
        catalog::addSplitSums(all);
        return all;
    }();
    return models;
}

const Model& findModel(std::string_view name) {
    return requireNamed(allModels(), "model", name);
}

std::vector<Input> allInputs() {
    std::vector<Input> all;
    for (const Model& model : allModels())
        for (const Input& input : model.inputs)
            if (findNamed(all, input.name) == nullptr) all.push_back(input);
    return all;
}

}  // namespace kerato
