#include "gamesolve/formats/batch/entry.hpp"

#include <algorithm>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/fields.hpp"
#include "gamesolve/formats/text/csv.hpp"

namespace gamesolve::detail {
namespace {

using Kind = JsonValue::Kind;

bool contains(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

}  // namespace

std::vector<std::string> option_names(const CatalogEntry& game) {
  std::vector<std::string> names = known_keys(Catalog(), &game);
  const std::vector<std::string> common = known_keys(Catalog(), nullptr);
  std::erase_if(names, [&](const std::string& name) { return contains(common, name); });
  return names;
}

EntryParser::EntryParser(const Catalog& catalog, Given given)
    : catalog_(catalog),
      given_(std::move(given)),
      game_keys_(known_keys(catalog, given_.game)),
      option_names_(option_names(*given_.game)) {
  game_keys_.emplace_back("board");
}

BatchEntry EntryParser::parse(const BatchLine& line) const {
  BatchEntry entry{.line_number = line.number, .whole_input = line.whole_input};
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
    } else if (contains(game_keys_, name)) {
      game.items.push_back(std::move(member));
    }
  }
  if (!has_position && earlier_input) {
    // A result of an earlier batch. Apart from its options and its turn, it describes the answer.
    entry.input = earlier_input->text;
    const Options in_line = options_in_line(entry.input);
    std::erase_if(game.items, [&](const JsonValue& member) {
      const std::string name = key_name(member.key);
      return name != "turn" && (!contains(option_names_, name) || in_line.contains(name));
    });
    earlier_input->key = "position";
    game.items.push_back(*std::move(earlier_input));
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
  note_options(game, read, entry);
  if (!read && read.error().place == flag_place)
    return Error{read.error().message, {}, Fault::usage};
  if (read && read->entry != given_.game) {
    return Error{"this line is a game of " + read->entry->info().name + ", but --game is " +
                     given_.game->info().name,
                 object->place};
  }
  return read;
}

/// Those that a one-line position sets by itself.
Options EntryParser::options_in_line(const std::string& line) const {
  Setup setup;
  static_cast<void>(add_line(*given_.game, {line}, setup));
  return setup.options;
}

/// Makes `input` and `options` together give the position that was read.
void EntryParser::note_options(const JsonValue& game, const Result<SavedGame>& read,
                               BatchEntry& entry) const {
  bool has_moves = false;
  bool has_board = false;
  for (const JsonValue& member : game.items) {
    const std::string name = key_name(member.key);
    has_moves = has_moves || (name == "moves" && !(member.items.empty() && member.text.empty()));
    has_board = has_board || name == "board";
    if (!contains(option_names_, name)) continue;
    const auto flag = given_.options.find(name);
    entry.options[name] = flag != given_.options.end() ? flag->second.text : member.text;
  }
  if (!read || read->entry != given_.game) return;
  if (!entry.input.empty() && !has_moves) {
    if (entry.options.empty()) return;
    const auto is_stated = [&](const auto& option) { return entry.options.contains(option.first); };
    if (std::ranges::none_of(options_in_line(entry.input), is_stated)) return;
  }
  entry.typed_input = std::exchange(entry.input, write_line(*read));
  if (read->record) {
    const Position& position = read->record->position;
    // The line may be a list of moves, which shows no size, and the row's moves use up plies.
    if (has_board && contains(option_names_, "size")) {
      const Setup setup = position.setup();
      if (const Token* size = setup.option("size")) entry.options["size"] = *size;
    }
    if (entry.options.contains("plies-left") && position.plies_left()) {
      entry.options["plies-left"] = std::to_string(*position.plies_left());
    }
  } else if (has_board) {
    const Setup setup = read->setup();
    entry.options.insert(setup.options.begin(), setup.options.end());
  }
  if (entry.options.empty()) return;
  for (const auto& option : options_in_line(entry.input)) entry.options.erase(option.first);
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
