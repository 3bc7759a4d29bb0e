#include "catalog/catalog.h"

#include <algorithm>

#include "catalog/entries.h"
#include "model/error.h"

namespace kerato {

std::shared_ptr<const Model> catalog::earlier(const std::vector<Model>& models, std::string_view name) {
    return std::make_shared<Model>(requireNamed(models, "model", name));
}

const std::vector<Model>& allModels() {
    static const std::vector<Model> models = [] {
        std::vector<Model> all;
        catalog::addExactHair(all);
        catalog::addRealTimeHair(all);
        catalog::addKaris(all);
        catalog::addKajiyaKay(all);
        catalog::addMultipleScattering(all);
        return all;
    }();
    return models;
}

const Model& findModel(std::string_view name) {
    return requireNamed(allModels(), "model", name);
}

std::vector<std::string> allInputNames() {
    std::vector<std::string> names;
    for (const Model& model : allModels())
        for (const Input& input : model.inputs)
            if (std::find(names.begin(), names.end(), input.name) == names.end()) names.push_back(input.name);
    return names;
}

}  // namespace kerato
