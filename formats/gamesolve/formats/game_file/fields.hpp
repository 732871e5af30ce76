#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gamesolve/formats/game_file/saved_game.hpp"

// The keys of a game, which its text and JSON forms share.
namespace gamesolve::detail {

inline constexpr int game_format = 1;

struct Field {
  Token key;
  Token value;
};

/// In lower case, with `-` between words.
std::string key_name(std::string_view written);

/// The keys that a game takes, or with no game those that any in the catalog takes.
std::vector<std::string> known_keys(const Catalog& catalog, const CatalogEntry* entry);

const Field* find_field(const std::vector<Field>& fields, std::string_view name);

/// Refuses a stored `thing` whose `format` is not the one that this version knows.
Result<void> check_format(std::string_view thing, const Token& stated, int known);
/// The same for a JSON object. It passes without the key.
Result<void> check_format(std::string_view thing, const JsonValue& object, int known);

/// Checks `format`, and finds the game that the fields or else `given` name.
Result<const CatalogEntry*> identify_game(const Catalog& catalog, const std::vector<Field>& fields,
                                          const Given& given);

/// The game, its options and the turn. Refuses keys that are unknown or repeated.
Result<Setup> begin_setup(const Catalog& catalog, const CatalogEntry& entry,
                          const std::vector<Field>& fields, const Given& given);

/// Adds `position` and `moves` to a setup whose board, if it has one, is read.
Result<void> finish_setup(const CatalogEntry& entry, const std::vector<Field>& fields,
                          Draft& draft);

/// Adds a tag of a game file or its JSON form.
Result<void> add_tag(const Token& name, const Token& value, Annotations& annotations);

}  // namespace gamesolve::detail
