#include "gamesolve/formats/batch/entry.hpp"

#include <algorithm>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/fields.hpp"
#include "gamesolve/formats/text/csv.hpp"

namespace gamesolve::detail {
namespace {

using Kind = JsonValue::Kind;

}  // namespace

EntryParser::EntryParser(const Catalog& catalog, Given given)
    : catalog_(catalog), given_(std::move(given)), game_keys_(known_keys(catalog, given_.game)) {
  game_keys_.emplace_back("board");
}

BatchEntry EntryParser::parse(const BatchLine& line) const {
  BatchEntry entry{.line_number = line.number};
  if (line.error) {
    entry.game = *line.error;
  } else if (line.header != nullptr) {
    entry.game = read_object(read_row(line), entry);
  } else if (starts_json_object(line.text)) {
    entry.game = read_object(read_json(line.text, {line.number, 1}), entry);
  } else {
    entry.game = read_plain(line, entry);
  }
  if (entry.input.empty()) entry.input = entry.game ? write_line(*entry.game) : line.text;
  return entry;
}

Result<SavedGame> EntryParser::read_plain(const BatchLine& line, BatchEntry& entry) const {
  const Result<LabelledLine> parts = split_label(*given_.game, line.text);
  if (!parts) return parts.error();
  entry.input = parts->position;
  entry.label = parts->label;
  const Token position = Locator(line.text, {line.number, 1}).token(parts->position);
  return read_position_line(*given_.game, position, given_.options);
}

/// As the JSON object that says the same.
Result<JsonValue> EntryParser::read_row(const BatchLine& line) const {
  const std::vector<std::string>& names = line.header->names;
  Result<std::vector<Token>> fields =
      read_csv_record(line.text, line.header->delimiter, line.number);
  if (!fields) return fields.error();
  JsonValue object{.kind = Kind::object, .place = {line.number, 1}};
  for (std::size_t column = 0; column < fields->size(); ++column) {
    Token& field = (*fields)[column];
    if (field.text.empty()) continue;
    if (column >= names.size()) {
      return Error{
          "this row has more fields than the header; put quotes round a field that holds " +
              in_quotes({&line.header->delimiter, 1}),
          field.place};
    }
    // In a table these are as likely to count moves or to name a match as to give a position.
    const std::string& name = names[column];
    if (name == "moves" || name == "board" || name == "format" || name == "window") continue;
    if (name == "game" && !catalog_.find(field.text)) continue;
    // The place of a string is that of its opening quote.
    object.items.push_back({.kind = Kind::string,
                            .text = std::move(field.text),
                            .key = name,
                            .key_place = field.place,
                            .place = {field.place.line, field.place.column - 1}});
  }
  return object;
}

Result<SavedGame> EntryParser::read_object(Result<JsonValue> object, BatchEntry& entry) const {
  if (!object) return object.error();
  if (auto known = check_format("game", *object, game_format); !known) return known.error();
  JsonValue game{.kind = Kind::object, .place = object->place};
  std::optional<JsonValue> earlier_input;
  std::optional<JsonValue> window;
  bool has_position = false;
  for (JsonValue& member : object->items) {
    if (member.kind == Kind::null) continue;
    const std::string name = key_name(member.key);
    if (name == "position") entry.input = member.text;
    has_position = has_position || name == "position" || name == "board";
    if (name == "id") {
      entry.id = std::move(member);
    } else if (name == "label" || (name == "score" && entry.label.empty())) {
      entry.label = member.text;
    } else if (name == "window") {
      window = std::move(member);
    } else if (name == "input") {
      earlier_input = std::move(member);
    } else if (std::ranges::find(game_keys_, name) != game_keys_.end()) {
      game.items.push_back(std::move(member));
    }
  }
  if (!has_position && earlier_input) {
    // A result of an earlier batch, whose other keys describe the answer.
    entry.input = earlier_input->text;
    earlier_input->key = "position";
    game.items = {*std::move(earlier_input)};
    window.reset();
  } else if (!has_position && game.find("moves") == nullptr) {
    return Error{"this line has no 'position'", object->place};
  }
  if (const JsonValue* position = game.find("position"); position && trim(entry.input).empty()) {
    return Error{"the position is empty; the starting position is 'start'", position->place};
  }
  if (window) {
    const Result<Bounds> bounds = read_bounds(*window);
    if (!bounds) return bounds.error();
    if (bounds->exact())
      return Error{"a window's 'lower' must be below its 'upper'", window->place};
    entry.window = *bounds;
  }
  Result<SavedGame> read = read_saved_json(catalog_, game, given_);
  if (!read && read.error().place == flag_place)
    return Error{read.error().message, {}, Fault::usage};
  if (read && read->entry != given_.game) {
    return Error{"this line is a game of " + read->entry->info().name + ", but --game is " +
                     given_.game->info().name,
                 object->place};
  }
  return read;
}

Result<Bounds> read_bounds(const JsonValue& object) {
  const auto edge = [&](std::string_view name) -> std::optional<Score> {
    const JsonValue* member = object.kind == Kind::object ? object.find(name) : nullptr;
    const std::optional<std::int64_t> number = member ? member->integer() : std::nullopt;
    if (!number || *number < -max_score || *number > max_score) return std::nullopt;
    return static_cast<Score>(*number);
  };
  const std::optional<Score> lower = edge("lower");
  const std::optional<Score> upper = edge("upper");
  if (lower && upper && *lower <= *upper) return Bounds{*lower, *upper};
  return Error{in_quotes(object.key) + " must hold whole numbers 'lower' and 'upper', in that " +
                   "order of size and within " + std::to_string(max_score) + " of zero",
               object.place};
}

void write_bounds(JsonWriter& json, std::string_view name, Bounds bounds) {
  json.key(name).begin_object();
  json.field("lower", bounds.lower).field("upper", bounds.upper).end_object();
}

}  // namespace gamesolve::detail
