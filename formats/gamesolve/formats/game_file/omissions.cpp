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

/// Whether a one-line position has a label that makes no difference to what is read.
bool drops_label(const CatalogEntry& entry, std::string_view line) {
  const Result<LabelledLine> parts = split_label(entry, line);
  if (!parts || parts->label.find_first_not_of(" \t,;") == std::string::npos) return false;
  Setup with;
  Setup without;
  return add_line(entry, {std::string(line)}, with) &&
         add_line(entry, {std::string(parts->position)}, without) && with == without;
}

bool drops_part_of(const SavedGame& game, std::string_view key, std::string_view value) {
  const std::string name = key_name(key);
  if (!name.empty() && name != "position") return false;
  // Only `moves` keeps its comments and variations.
  Setup read;
  return drops_label(*game.entry, value) ||
         (game.record && value.find_first_of("{($!?") != std::string_view::npos &&
          add_line(*game.entry, {std::string(value)}, read) && !read.moves.empty());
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
    if (trim(line.content).empty() || !line.tag.empty()) continue;
    if (is_skipped_line(*game.entry, line.content)) return false;
    if (drops_part_of(game, line.key, line.key.empty() ? line.content : line.value)) return false;
  }
  return true;
}

}  // namespace gamesolve::detail
