#include "gamesolve/formats/game_file/omissions.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/cells.hpp"
#include "gamesolve/formats/game_file/fields.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/text/remarks.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

std::ptrdiff_t count_of(std::string_view text, std::string_view characters) {
  return std::ranges::count_if(text,
                               [&](char c) { return characters.find(c) != std::string::npos; });
}

/// Whether a one-line position has a label that makes no difference to what is read.
bool drops_label(const CatalogEntry& entry, std::string_view line) {
  const Result<LabelledLine> parts = split_label(entry, line);
  if (!parts || parts->label.find_first_not_of(" \t,;") == std::string::npos) return false;
  Setup with;
  Setup without;
  return add_line(entry, {std::string(line)}, with) &&
         add_line(entry, {std::string(parts->position)}, without) && with == without;
}

/// Whether a list holds more than its moves and their numbers.
bool drops_annotations(const SavedGame& game, std::string_view list) {
  const auto substance = [](std::string_view text) {
    return std::ssize(text) - count_of(text, "0123456789.,;\" \t\n");
  };
  Setup read = game.setup();
  const std::string written = write_cells(read.moves, " ");
  read.moves.clear();
  if (!add_moves(*game.entry, {std::string(list)}, read)) return true;
  return substance(list) > substance(write_cells(read.moves, " ")) ||
         count_of(list, "!?") > count_of(written, "!?");
}

bool drops_part_of(const SavedGame& game, std::string_view key, std::string_view value) {
  const std::string name = key_name(key);
  if (name == "moves") return drops_annotations(game, value);
  return (name.empty() || name == "position") && drops_label(*game.entry, value);
}

}  // namespace

bool rewriting_keeps_all(const SavedGame& game, std::string_view text) {
  if (game.is_foreign) return parse_words(trim(text)) == parse_words(write_line(game));
  const std::string_view body = below_titles(text);
  if (const Result<JsonValue> json = starts_json_object(body) ? read_json(body) : Error{}) {
    if (!trim({text.data(), body.data()}).empty()) return false;
    return std::ranges::none_of(json->items, [&](const JsonValue& member) {
      std::string value = member.text;
      for (const JsonValue& item : member.items) (value += ' ') += item.text;
      return drops_part_of(game, member.key, value);
    });
  }
  while (!text.empty()) {
    const FileLine line = parse_file_line(take_line(text));
    if (trim(line.content).empty()) continue;
    if (is_skipped_line(*game.entry, line.content)) return false;
    if (drops_part_of(game, line.key, line.key.empty() ? line.content : line.value)) return false;
  }
  return true;
}

}  // namespace gamesolve::detail
