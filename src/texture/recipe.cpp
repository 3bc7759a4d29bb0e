#include "texture/recipe.h"

#include <algorithm>

#include "catalog/catalog.h"
#include "data/built_in.h"
#include "files/json.h"
#include "files/toml.h"
#include "io/input_file.h"
#include "model/error.h"
#include "model/layout.h"
#include "model/named.h"
#include "model/text.h"

namespace kerato {
namespace {

std::string textAt(const Json& object, const char* key) {
    const Json* value = findMember(object, key);
    if (value != nullptr && !value->is_string())
        throw InputError("{} is {}, but must be text in quotes", key, value->dump());
    return value != nullptr ? value->get<std::string>() : "";
}

double numberAt(const Json& object, const char* key) {
    const Json& value = member(object, key);
    const auto number = numberIn(value);
    if (!number) throw InputError("{} is {}, which is not a number", key, value.dump());
    return *number;
}

std::uint32_t countAt(const Json& object, const char* key, double low, double high) {
    const double count = numberAt(object, key);
    if (!(count >= low && count <= high) || count != std::floor(count))
        throw InputError("{} is {}, but must be a whole number from {} to {}", key, count, low, high);
    return static_cast<std::uint32_t>(count);
}

template <class Enum, std::size_t Count>
std::optional<Enum> choiceAt(const Json& object, const char* key, const std::array<std::string_view, Count>& names) {
    const Json* value = findMember(object, key);
    if (value == nullptr) return std::nullopt;
    return choiceNamed<Enum>(key, value->is_string() ? value->get<std::string>() : value->dump(), names);
}

/// One item stands for a list of one.
Json listAt(const Json& object, const char* key, std::size_t most) {
    const Json& value = member(object, key);
    Json list = value.is_array() ? value : Json::array({value});
    if (list.empty() || list.size() > most)
        throw InputError("it has {} of {}, but must have from 1 to {}", list.size(), key, most);
    return list;
}

TableAxis axisFrom(const Json& json, Texels usual) {
    refuseOtherKeys(json, {"input", "from", "to", "count", "mapping", "texels"});
    member(json, "input");
    return {canonicalName(textAt(json, "input")),
            numberAt(json, "from"),
            numberAt(json, "to"),
            countAt(json, "count", 2, maxAxisLength),
            choiceAt<Mapping>(json, "mapping", mappingNames).value_or(Mapping::linear),
            choiceAt<Texels>(json, "texels", texelsNames).value_or(usual)};
}

/// A table's name becomes a file's.
std::string fullName(const std::string& recipe, const Json& table) {
    const std::string own = lowerCase(textAt(table, "name"));
    if (own.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos)
        throw InputError("a table's name is '{}', but must be of letters, digits, - and _", own);
    return own.empty() ? recipe : recipe + '-' + own;
}

Recipe recipeFrom(const std::string& name, const std::string& file, std::string_view toml) {
    constexpr std::size_t mostTables = 64;
    Recipe recipe{name, {}, {}, {}};
    readJson(file, tomlAsJson(file, toml), [&](const Json& json) {
        refuseOtherKeys(json, {"format", "description", "source", "table"});
        if (findMember(json, "format") != nullptr) checkFormat(json);
        recipe.description = textAt(json, "description");
        recipe.source = textAt(json, "source");
        for (const Json& table : listAt(json, "table", mostTables)) {
            const std::string full = fullName(name, table);
            if (findNamed(recipe.tables, full) != nullptr)
                throw InputError("two tables are called {}; give each its own name", full);
            recipe.tables.push_back(recipeTableFromJson(table, full));
        }
    });
    return recipe;
}

}  // namespace

RecipeTable recipeTableFromJson(const Json& json, const std::string& name) {
    refuseOtherKeys(
        json, {"name", "description", "model", "inputs", "axes", "texels", "channels", "file", "precision", "atlas"});
    RecipeTable table{name, textAt(json, "description"), {}, {}, {}, {}};
    for (const Json& model : listAt(json, "model", channelNames.size()))
        table.models.push_back(findModel(lowerCase(model.is_string() ? model.get<std::string>() : model.dump())).name);
    if (const Json* inputs = findMember(json, "inputs")) table.inputs = settingsFromJson(*inputs);

    const Texels usual = choiceAt<Texels>(json, "texels", texelsNames).value_or(Texels::ends);
    for (const Json& axis : listAt(json, "axes", maxTableAxes)) table.axes.push_back(axisFrom(axis, usual));
    for (const Json& channel : listAt(json, "channels", channelNames.size()))
        table.channels.push_back(channel.is_string() ? std::string(trimmed(channel.get<std::string>()))
                                                     : channel.dump());

    table.format = choiceAt<ImageFormat>(json, "file", imageFormatNames).value_or(ImageFormat::exr);
    table.type = choiceAt<TexelType>(json, "precision", texelTypeNames);
    if (findMember(json, "atlas") != nullptr) table.atlasColumns = countAt(json, "atlas", 1, maxImageWidth);
    return table;
}

Json toJson(const RecipeTable& table) {
    Json json{{"name", table.name},          {"description", table.description},
              {"model", table.models},       {"inputs", toJson(table.inputs)},
              {"axes", Json::array()},       {"channels", table.channels},
              {"file", nameOf(table.format)}};
    for (const auto& [name, from, to, count, mapping, texels] : table.axes)
        json["axes"].push_back({{"input", name},
                                {"mapping", mappingNames.at(static_cast<std::size_t>(mapping))},
                                {"from", from},
                                {"to", to},
                                {"count", count},
                                {"texels", texelsNames.at(static_cast<std::size_t>(texels))}});
    if (table.type) json["precision"] = nameOf(*table.type);
    if (table.atlasColumns) json["atlas"] = *table.atlasColumns;
    return json;
}

const RecipeTable& Recipe::table(const std::optional<std::string>& asked) const {
    if (!asked && tables.size() == 1) return tables.front();
    std::vector<std::string> names;
    for (const RecipeTable& table : tables) {
        names.push_back(table.name == name ? name : table.name.substr(name.size() + 1));
        if (asked && (lowerCase(*asked) == names.back() || *asked == table.name)) return table;
    }
    if (asked) throw unknownName("table", *asked, names);
    throw InputError("{} has {} tables; name one of {} with --table", name, tables.size(), fmt::join(names, ", "));
}

const std::vector<Recipe>& builtInRecipes() {
    static const std::vector<Recipe> recipes = [] {
        std::vector<Recipe> all;
        for (const data::File& file : data::recipes()) {
            const Recipe set = all.emplace_back(recipeFrom(std::string(file.name), std::string(file.name), file.text));
            for (const RecipeTable& table : set.tables)
                if (table.name != set.name) all.push_back({table.name, table.description, set.source, {table}});
        }
        std::sort(all.begin(), all.end(), [](const Recipe& a, const Recipe& b) { return a.name < b.name; });
        return all;
    }();
    return recipes;
}

bool isRecipe(const std::string& nameOrPath) {
    // A model's name has a dot, so it never costs the reading of the recipes.
    if (extensionOf(nameOrPath).empty()) return findNamed(builtInRecipes(), lowerCase(nameOrPath)) != nullptr;
    if (extensionOf(nameOrPath) != ".toml") return false;
    const Json json = Json::parse(tomlAsJson(nameOrPath, readSmallFile(nameOrPath)));
    return findMember(json, "table") != nullptr || findMember(json, "tables") != nullptr ||
           findMember(json, "axes") != nullptr;
}

Recipe loadRecipe(const std::string& nameOrPath) {
    if (extensionOf(nameOrPath) != ".toml") return requireNamed(builtInRecipes(), "recipe", lowerCase(nameOrPath));
    return recipeFrom(std::filesystem::path(nameOrPath).stem().string(), nameOrPath, readSmallFile(nameOrPath));
}

}  // namespace kerato
