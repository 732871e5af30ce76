#include "gamesolve/formats/game_file/fields.hpp"

#include <algorithm>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/cells.hpp"
#include "gamesolve/formats/records/movetext.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

bool contains(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

Error unknown_key(const Token& key, const std::vector<std::string>& known, std::string_view game) {
  return {"unknown key " + in_quotes(key.text) + (game.empty() ? "" : " for ") + std::string(game) +
              "; the nearest known key is '" + *nearest(key_name(key.text), known) + "'",
          key.place};
}

}  // namespace

std::string key_name(std::string_view written) {
  std::string name = lowercase(written);
  std::ranges::replace_if(
      name, [](char c) { return c == '_' || c == ' '; }, '-');
  return name;
}

std::vector<std::string> known_keys(const Catalog& catalog, const CatalogEntry* entry) {
  std::vector<std::string> keys = {"game", "turn", "moves", "position", "format", "record"};
  for (const CatalogEntry* each : entry != nullptr ? std::vector{entry} : catalog.entries()) {
    for (const OptionInfo& option : each->info().options) keys.push_back(option.name);
  }
  // The library keeps the turn counter and the history, so a game need not list their options.
  if (entry != nullptr && entry->game && !contains(keys, "plies-left")) {
    const Result<Position> start = entry->game->start();
    if (start && start->plies_left()) keys.emplace_back("plies-left");
    if (start && start->has_draw_rules())
      keys.insert(keys.end(), draw_options.begin(), draw_options.end());
  }
  return keys;
}

const Field* find_field(const std::vector<Field>& fields, std::string_view name) {
  const auto found = std::ranges::find_if(
      fields, [&](const Field& field) { return key_name(field.key.text) == name; });
  return found == fields.end() ? nullptr : &*found;
}

Result<void> check_format(std::string_view thing, const Token& stated, int known) {
  if (const auto format = parse_integer(stated.text); format >= 1 && format <= known) return {};
  return Error{"this " + std::string(thing) + " is in format " + in_quotes(stated.text) +
                   ", but this version of gamesolve reads only " +
                   (known == 1 ? "format " : "formats up to ") + std::to_string(known),
               stated.place};
}

Result<void> check_format(std::string_view thing, const JsonValue& object, int known) {
  const JsonValue* format = object.find("format");
  if (format == nullptr || format->kind == JsonValue::Kind::null) return {};
  return check_format(thing, Token{format->text, format->place}, known);
}

Result<const CatalogEntry*> identify_game(const Catalog& catalog, const std::vector<Field>& fields,
                                          const Given& given) {
  if (const Field* format = find_field(fields, "format")) {
    if (auto known = check_format("game", format->value, game_format); !known) return known.error();
  }
  if (const Field* game = find_field(fields, "game")) {
    Result<const CatalogEntry*> entry = catalog.find(game->value.text);
    if (!entry) return Error{entry.error().message, game->value.place};
    return entry;
  }
  if (given.game != nullptr) return given.game;
  for (const Field& field : fields) {
    if (nearest(field.key.text, {"game"}, 2)) return unknown_key(field.key, {"game"}, "");
  }
  return Error{"this file does not name its game: add a 'game' key, or give --game", {1, 1}};
}

Result<Setup> begin_setup(const Catalog& catalog, const CatalogEntry& entry,
                          const std::vector<Field>& fields, const Given& given) {
  Setup setup{.game = entry.info().name, .options = given.options_for(entry)};
  const std::vector<std::string> known = known_keys(catalog, &entry);
  std::vector<std::string> seen;
  for (const auto& [key, value] : fields) {
    const std::string name = key_name(key.text);
    if (!contains(known, name)) return unknown_key(key, known, setup.game);
    if (contains(seen, name)) return Error{"the key '" + name + "' is given twice", key.place};
    seen.push_back(name);
    if (name == "turn") {
      setup.turn = Token{side_named(value.text, entry.info()).value_or(value.text), value.place};
    } else if (name != "game" && name != "format" && name != "moves" && name != "position" &&
               name != "record") {
      setup.options.emplace(name, value);
    }
  }
  return setup;
}

Result<void> finish_setup(const CatalogEntry& entry, const std::vector<Field>& fields,
                          Draft& draft) {
  Setup& setup = draft.setup;
  if (entry.notation.check_tags) {
    if (Result<void> standard = entry.notation.check_tags(draft.annotations); !standard)
      return standard;
  }
  if (const Field* position = find_field(fields, "position")) {
    if (!setup.rows.empty()) {
      return Error{"there is both a board and a position: keep one", position->key.place};
    }
    const std::optional<Token> stated = std::exchange(setup.turn, std::nullopt);
    if (Result<void> read = add_line(entry, position->value, setup); !read) return read;
    if (stated && entry.game && (setup.turn || !setup.moves.empty())) {
      // The line decides the side, so `turn` can only agree with it.
      const Result<SavedGame> game = open_setup(entry, setup);
      if (!game) return game.error();
      const std::string& side = entry.info().player_name(game->record->position.turn());
      if (!same_letters(stated->text, side) && !same_letters(stated->text, side.substr(0, 1))) {
        return Error{
            "turn is " + in_quotes(stated->text) + ", but the position has " + side + " to move",
            stated->place};
      }
    } else if (stated) {
      setup.turn = stated;
    }
  }
  const Field* moves = find_field(fields, "moves");
  return moves != nullptr ? add_moves(entry, moves->value, setup, &draft.annotations)
                          : Result<void>();
}

Result<void> add_tag(const Token& name, const Token& value, Annotations& annotations) {
  if (annotations.tags.size() == max_tags) return too_many("tags", name.place, max_tags);
  if (name.text.empty() || name.text.find_first_of(" \t\n\"[]{},") != std::string::npos)
    return Error{"a tag's name is one word, not " + in_quotes(name.text), name.place};
  if (same_letters(name.text, "FEN")) return Error{"give a FEN as the `position`", name.place};
  annotations.add_tag(name.text, value);
  return {};
}

}  // namespace gamesolve::detail
