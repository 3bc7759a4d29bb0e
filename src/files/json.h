// The pieces that kerato's JSON files share.
#pragma once

#include <nlohmann/json.hpp>

#include "expression/cost.h"
#include "fitting/errors.h"

namespace kerato {

using Json = nlohmann::ordered_json;

/// The version of every JSON file that kerato writes.
inline constexpr int jsonFormat = 1;

/// A number, an array of three, or the text that the command line takes.
Json toJson(const Value& value);
Json toJson(const Settings& settings);
Json toJson(const ModelErrors& errors);
Json toJson(const Cost& cost);
Json constantsToJson(const Model& model);

/// A number, which may be in quotes.
std::optional<double> numberIn(const Json& value);

Settings settingsFromJson(const Json& object);

/// A file that opens with its format, the name of its model and any formula of the user's, and goes on with `rest`.
Json fileOf(const Model& model, const Json& rest);

/// The model that a file names under "model", with the "constants" that it gives: those of its formula,
/// and any inputs and scale that were fitted.
Model modelFromJson(const Json& file, const std::string& name);

/// Indented, with a final newline.
std::string toText(const Json& json);

/// Parses the text and hands it to `read`. Whatever is wrong becomes an InputError that starts with the file's name.
void readJson(const std::string& name, std::string_view text, const std::function<void(const Json&)>& read);

/// Throws an InputError unless the file's "format" is one that this kerato reads.
void checkFormat(const Json& file);

/// The member of an object in any letter case, or null.
const Json* findMember(const Json& object, const char* key);

/// Throws an InputError for a key that is none of these, or is one of them twice.
void refuseOtherKeys(const Json& object, const std::vector<std::string>& known);

/// The member of an object, or an InputError.
const Json& member(const Json& object, const char* key);

}  // namespace kerato
