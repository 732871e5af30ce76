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

void keep_columns(const CsvHeader& header, const std::vector<JsonValue>& values,
                  BatchEntry& entry) {
  for (const std::size_t column : header.kept) {
    entry.kept.emplace_back(values[column]).key = header.titles[column];
  }
}

}  // namespace

Error placed_on(const BatchLine& line, Error error) {
  if ((line.header == nullptr && !line.game) || error.place.line < line.number)
    error.place.line = line.number;
  return error;
}

std::vector<std::string> option_names(const CatalogEntry& game) {
  std::vector<std::string> names = known_keys(Catalog(), &game);
  const std::vector<std::string> common = known_keys(Catalog(), nullptr);
  std::erase_if(names, [&](const std::string& name) { return contains(common, name); });
  return names;
}

EntryParser::EntryParser(const Catalog& catalog, Given given, TableRequest request)
    : catalog_(catalog),
      given_(std::move(given)),
      request_(std::move(request)),
      game_keys_(known_keys(catalog, given_.game)),
      option_names_(option_names(*given_.game)) {
  game_keys_.emplace_back("board");
}

BatchEntry EntryParser::parse(const BatchLine& line) const {
  BatchEntry entry{.line_number = line.number, .whole_input = line.whole_input};
  if (line.game) {
    describe_record(line, entry);
  } else if (line.error) {
    entry.game = *line.error;
  } else if (line.header != nullptr) {
    entry.game = read_object(read_row(line, entry), entry);
  } else if (starts_json_object(line.text)) {
    entry.game = read_object(read_json_line(line, entry), entry);
  } else {
    entry.game = read_plain(line, entry);
  }
  if (entry.input.empty()) entry.input = entry.game ? write_line(*entry.game) : line.text;
  return entry;
}

void EntryParser::describe_record(const BatchLine& line, BatchEntry& entry) const {
  entry.record = line.record;
  entry.game = *line.game;
  if (!entry.game) {
    std::string_view text = trim(line.text);
    entry.input = take_line(text);
    return;
  }
  entry.input = write_line(*entry.game);
  const Options in_line = options_in_line(entry.input);
  for (const auto& option : entry.game->record->position.setup().options) {
    if (contains(option_names_, option.first) && !in_line.contains(option.first))
      entry.options.insert(option);
  }
}

Result<SavedGame> EntryParser::read_plain(const BatchLine& line, BatchEntry& entry) const {
  const Result<LabelledLine> parts = split_label(*given_.game, line.text);
  if (!parts) return parts.error();
  entry.input = parts->position;
  entry.label = parts->label;
  const Token position = Locator(line.text, {line.number, 1}).token(parts->position);
  Result<SavedGame> game = read_position_line(*given_.game, position, given_.options);
  if (entry.label.empty()) return game;
  constexpr std::size_t longest_move = 8;
  if (entry.input.size() <= longest_move && line.text.find('\t') != std::string::npos) {
    game = read_tabbed_moves(std::move(game), line, entry);
  }
  if (request_.keeps_columns && !entry.label.empty()) {
    entry.kept.push_back({.kind = Kind::string, .text = entry.label, .key = "label"});
  }
  return game;
}

/// A tab starts the label, but moves pasted from a spreadsheet have tabs between them.
Result<SavedGame> EntryParser::read_tabbed_moves(Result<SavedGame> first, const BatchLine& line,
                                                 BatchEntry& entry) const {
  if (!first || !first->record || first->setup().moves.size() != 1) return first;
  Position position = first->record->position;
  std::vector<std::string> moves = {entry.input};
  std::string_view rest = trim(entry.label);
  while (!rest.empty()) {
    const std::string word(trim(rest.substr(0, rest.find('\t'))));
    Result<Successor> next = position.play(word);
    if (!next) break;
    position = std::move(next->position);
    moves.push_back(word);
    rest = trim(rest.substr(word.size()));
  }
  const bool is_numeric = moves.size() > 1 && parse_integer(moves[1]);
  if (moves.size() == 1 || (moves.size() == 2 && is_numeric)) return first;
  if (moves.size() == 2 || is_numeric || !(rest.empty() || parse_integer(rest))) {
    return Error{in_quotes(moves[1]) +
                     " could be the next move or a label: put spaces between moves, or a "
                     "semicolon before a label",
                 place_after(line.text.substr(0, line.text.find('\t') + 1), {line.number, 1})};
  }
  entry.input = joined(moves, " ");
  entry.label = std::string(rest);
  return read_position_line(*given_.game, {entry.input, {line.number, 1}}, given_.options);
}

/// As the JSON object that says the same.
Result<JsonValue> EntryParser::read_row(const BatchLine& line, BatchEntry& entry) const {
  const CsvHeader& header = *line.header;
  Result<std::vector<Token>> fields = read_csv_record(line.text, header.delimiter, line.number);
  if (!fields) return fields.error();
  for (std::size_t column = header.names.size(); column < fields->size(); ++column) {
    // The puzzle file has gained columns over the years.
    if ((*fields)[column].text.empty() || header.moves == CsvHeader::Moves::puzzle) continue;
    return Error{"this row has more fields than the header; put quotes round a field that holds " +
                     in_quotes({&header.delimiter, 1}),
                 (*fields)[column].place};
  }
  std::vector<JsonValue> values(header.names.size());
  for (std::size_t column = 0; column < values.size(); ++column) {
    JsonValue& value = values[column];
    value.place = fields->back().place;
    if (column >= fields->size()) continue;
    Token& field = (*fields)[column];
    value.kind = Kind::string;
    value.text = std::move(field.text);
    value.key_place = field.place;
    // The place of a string is that of its opening quote.
    value.place = {field.place.line, field.place.column - 1};
  }
  keep_columns(header, values, entry);
  for (std::size_t column = 0; column < values.size(); ++column) {
    // In a table this is as likely to name a match.
    if (header.names[column] == "game" && !catalog_.find(values[column].text)) {
      values[column].text.clear();
    }
  }
  return row_object(header, std::move(values), *given_.game);
}

/// An object that is not in the JSON form of a game is read as a table of one row.
Result<JsonValue> EntryParser::read_json_line(const BatchLine& line, BatchEntry& entry) const {
  Result<JsonValue> object = read_json(line.text, {line.number, 1});
  if (!object) return object;
  const auto is_own = [](const JsonValue& member) {
    return same_letters(member.key, "position") || same_letters(member.key, "input") ||
           (same_letters(member.key, "board") && member.kind == Kind::array);
  };
  const auto is_foreign = [](const JsonValue& member) {
    return member.kind == Kind::string &&
           (same_letters(member.key, "fen") || same_letters(member.key, "epd") ||
            same_letters(member.key, "board"));
  };
  if (request_.column.empty() && (std::ranges::any_of(object->items, is_own) ||
                                  std::ranges::none_of(object->items, is_foreign))) {
    if (!request_.keeps_columns) return object;
    for (const JsonValue& member : object->items) {
      const std::string name = key_name(member.key);
      if (name == "id" || name == "input" || contains(game_keys_, name)) continue;
      entry.kept.push_back(member);
    }
    return object;
  }
  std::vector<std::string> keys;
  for (const JsonValue& member : object->items) keys.push_back(member.key);
  const auto header = lay_out(std::move(keys), *given_.game, request_);
  if (!header) return Error{"this line has no " + in_quotes(request_.column), object->place};
  if (!*header) return Error{header->error().message, object->place};
  keep_columns(**header, object->items, entry);
  return row_object(**header, std::move(object->items), *given_.game);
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
