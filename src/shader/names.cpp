#include "shader/names.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>
#include <set>

#include "model/error.h"
#include "model/text.h"

namespace kerato {
namespace {

/// Letters and digits, with single underscores between them. GLSL and WGSL reserve a double one.
std::string identifier(std::string_view text) {
    std::string name;
    for (const unsigned char c : text)
        if (c < 128 && std::isalnum(c) != 0)
            name += static_cast<char>(c);
        else if (!name.empty() && name.back() != '_')
            name += '_';
    return name.substr(0, name.find_last_not_of('_') + 1);
}

/// The output of the model that a node serves, if it serves just one that has a name.
std::vector<std::string> owners(const Graph& graph) {
    std::vector<std::string> owner(graph.size());
    std::vector<bool> isShared(graph.size());
    for (int i = graph.size() - 1; i >= 0; --i) {
        std::set<std::string> served;
        for (const int user : graph[i].users) {
            if (user >= 0 && isShared[user]) isShared[i] = true;
            if (user >= 0 && !owner[user].empty()) served.insert(owner[user]);
        }
        if (served.size() > 1) isShared[i] = true;
        if (!isShared[i]) owner[i] = served.empty() ? graph[i].name : *served.begin();
    }
    return owner;
}

}  // namespace

std::string entryPointOf(const Model& model, const std::string& asked) {
    if (asked.empty())
        return identifier("kerato_" + lowerCase(model.baked ? std::filesystem::path(model.name).stem().string()
                                                            : model.catalogName()));
    if (asked != identifier(asked) || std::isalpha(static_cast<unsigned char>(asked.front())) == 0 ||
        (asked.find('_') == std::string::npos && asked == lowerCase(asked)))
        throw InputError("name is '{}', but must be two or more words of letters and digits, such as my_hair or MyHair",
                         asked);
    constexpr std::array reserved{"gl_",          "GL_",         "textureLod",  "textureSample",
                                  "texture_2d",   "texture_3d",  "Texture2D",   "Texture3D",
                                  "SamplerState", "inverseSqrt", "linear_clamp"};
    for (const char* start : reserved)
        if (asked.starts_with(start))
            throw InputError("name is '{}', but a shading language keeps names that start with {}", asked, start);
    return asked;
}

std::string typeName(const std::string& entryPoint, const std::string& role) {
    std::string name;
    const std::string words = entryPoint + '_' + role;
    for (const std::string_view word : split(words, '_'))
        name += static_cast<char>(std::toupper(word.front())) + std::string(word.substr(1));
    return name;
}

std::vector<std::string> variableNames(const Shader& shader, const std::vector<bool>& isVariable) {
    const Graph& graph = shader.graph;
    std::map<std::string, int> count;
    for (int i = 0; i < graph.size(); ++i) count[graph[i].name] += isVariable[i] ? 1 : 0;
    std::set<std::string> taken{"pixel", "result", "controls", shader.name};
    for (const TextureBinding& binding : shader.textures) taken.insert(binding.texture->name);
    for (const Parameter& parameter : shader.parameters) taken.insert(parameter.name);

    const std::vector<std::string> owner = owners(graph);
    std::vector<std::string> names(graph.size());
    for (int i = 0; i < graph.size(); ++i) {
        if (!isVariable[i]) continue;
        const std::string own = graph[i].name.empty() ? "part" : graph[i].name;
        const bool isCommon = graph[i].name.empty() || count[own] > 1;
        const std::string stem = identifier(isCommon && owner[i] != own ? own + '_' + owner[i] : own);
        names[i] = stem;
        for (int n = 2; !taken.insert(names[i]).second; ++n) names[i] = fmt::format("{}_{}", stem, n);
    }
    return names;
}

}  // namespace kerato
