#include <algorithm>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/cells.hpp"
#include "gamesolve/formats/game_file/fields.hpp"
#include "gamesolve/formats/game_file/move_list.hpp"
#include "gamesolve/formats/records/movetext.hpp"
#include "gamesolve/formats/text/json_writer.hpp"
#include "gamesolve/formats/text/text.hpp"

// The JSON form of a game, which schemas/game.schema.json describes.
namespace gamesolve::detail {
namespace {

using Kind = JsonValue::Kind;

Result<Token> scalar(const JsonValue& value, std::string_view what) {
  if (value.kind == Kind::number || value.kind == Kind::boolean)
    return Token{value.text, value.place};
  if (value.kind == Kind::string) {
    return Token{tidy_text(value.text), place_after("\"", value.place)};
  }
  return Error{std::string(what) + " must be a string or a number", value.place};
}

Result<std::vector<Token>> scalars(const JsonValue& list, std::string_view what) {
  if (list.kind != Kind::array) return Error{in_quotes(list.key) + " must be a list", list.place};
  std::vector<Token> tokens;
  for (const JsonValue& item : list.items) {
    Result<Token> token = scalar(item, what);
    if (!token) return token.error();
    tokens.push_back(*std::move(token));
  }
  return tokens;
}

Result<Cells> read_json_row(const JsonValue& row, const CellInfo& info) {
  if (row.kind == Kind::string) return read_cells(*scalar(row, "a row"), info);
  if (row.kind != Kind::array) return Error{"a row must be a string or a list", row.place};
  Cells cells;
  for (const JsonValue& item : row.items) {
    const Result<Token> written =
        item.kind == Kind::null ? Token{"", item.place} : scalar(item, "a cell");
    if (!written) return written.error();
    Token& cell = cells.emplace_back(*written);
    // Programs also write an empty cell as nothing, and the second player as -1.
    if (info.symbols.starts_with('.') && trim(cell.text).empty()) cell.text = ".";
    if (info.symbols == ".XO" && info.words.empty() && cell.text == "-1") cell.text = "O";
    Result<Cells> read = read_cells(cell, info);
    if (!read) return read;
    if (read->size() != 1) return Error{in_quotes(cell.text) + " is not one cell", cell.place};
    cell = read->front();
  }
  return cells;
}

Result<void> read_json_board(const JsonValue& board, const GameInfo& info, Setup& setup) {
  if (!has_board(info)) return Error{info.name + " has no board", board.key_place};
  if (board.kind != Kind::array || board.items.empty()) {
    return Error{"'board' must be a list of rows", board.place};
  }
  std::size_t count = 0;
  for (const JsonValue& row : board.items) {
    Result<Cells> cells = read_json_row(row, info.cells);
    if (!cells) return cells.error();
    if (cells->empty()) return Error{"this row has no cells", row.place};
    count += cells->size();
    if (count > max_items) return too_many("cells", row.place);
    setup.rows.push_back(*std::move(cells));
  }
  return {};
}

Result<void> read_json_comments(const JsonValue& list, Setup& setup) {
  const Result<std::vector<Token>> comments = scalars(list, "a comment");
  if (!comments) return comments.error();
  for (const Token& comment : *comments) {
    std::string_view rest = comment.text;
    do {
      if (setup.comments.size() == max_lines) return too_many("lines", comment.place, max_lines);
      const std::string_view line = take_line(rest);
      setup.comments.emplace_back(line.substr(0, line.find_last_not_of(" \t") + 1));
    } while (!rest.empty());
  }
  return {};
}

Result<void> read_json_tags(const JsonValue& tags, Annotations& annotations) {
  if (tags.kind != Kind::object) return Error{"'tags' must be an object", tags.place};
  for (const JsonValue& tag : tags.items) {
    const Result<Token> value = scalar(tag, "a tag");
    if (!value) return value.error();
    if (auto added = add_tag({tidy_text(tag.key), tag.key_place}, *value, annotations); !added)
      return added;
  }
  return {};
}

Result<void> read_json_notes(const JsonValue& notes, const CatalogEntry& entry, Draft& draft) {
  if (notes.kind != Kind::object || !entry.game)
    return Error{"'notes' must be an object, in a game for two players", notes.place};
  for (const JsonValue& note : notes.items) {
    const std::optional<int> ply = parse_integer(note.key);
    if (!ply || *ply < 0 || std::cmp_greater(*ply, draft.setup.moves.size()))
      return Error{in_quotes(note.key) + " is not a ply of this game", note.key_place};
    const Result<Token> text = scalar(note, "a note");
    if (!text) return text.error();
    const Result<Movetext> read = read_annotated_moves(*text, MovetextStyle::plain);
    if (!read) return read.error();
    if (!read->moves.empty())
      return Error{"a note holds {comments}, (variations) and glyphs", read->moves[0].place};
    for (const auto& each : read->annotations.notes) draft.annotations.add_note(*ply, each.second);
  }
  return {};
}

bool is_list_of_rows(const JsonValue& json) {
  return json.kind == Kind::array && !json.items.empty() &&
         std::ranges::all_of(json.items, [](const JsonValue& row) {
           return row.kind == Kind::array || (row.kind == Kind::string && row.text.size() > 2);
         });
}

/// Digits that JSON reads as a number and writes back the same, in any language.
bool is_plain_number(std::string_view text) {
  return !text.empty() && text.size() < 16 && std::ranges::all_of(text, is_digit) &&
         (text.size() == 1 || text[0] != '0');
}

}  // namespace

Result<SavedGame> read_saved_json(const Catalog& catalog, const JsonValue& json,
                                  const Given& given) {
  if (is_list_of_rows(json)) {
    if (given.game == nullptr)
      return Error{"this board does not name its game: give --game", json.place};
    JsonValue game{.kind = Kind::object, .items = {json}, .place = json.place};
    game.items[0].key = "board";
    return read_saved_json(catalog, game, given);
  }
  if (json.kind != Kind::object) return Error{"a game in JSON is one object", json.place};
  // First, since a later format may have keys of any kind.
  if (auto known = check_format("game", json, game_format); !known) return known.error();
  std::vector<Field> fields;
  const JsonValue* board = nullptr;
  const JsonValue* comments = nullptr;
  const JsonValue* moves = nullptr;
  const JsonValue* tags = nullptr;
  const JsonValue* notes = nullptr;
  for (const JsonValue& member : json.items) {
    const std::string name = key_name(member.key);
    const JsonValue** list = name == "board"                                 ? &board
                             : name == "comments"                            ? &comments
                             : name == "tags"                                ? &tags
                             : name == "notes"                               ? &notes
                             : name == "moves" && member.kind == Kind::array ? &moves
                                                                             : nullptr;
    if (member.kind == Kind::null || name == "$schema") continue;
    if (list != nullptr && *list == nullptr) {
      *list = &member;
      continue;
    }
    const Result<Token> value = scalar(member, in_quotes(member.key));
    const auto near = value ? std::nullopt : nearest(name, {"board", "comments", "moves"}, 2);
    if (near && *near != name) {
      return Error{
          "unknown key " + in_quotes(member.key) + "; the nearest known key is '" + *near + "'",
          member.key_place};
    }
    if (!value) return value.error();
    fields.push_back({{member.key, member.key_place}, *value});
  }

  const Result<const CatalogEntry*> found = identify_game(catalog, fields, given);
  if (!found) return found.error();
  const CatalogEntry& entry = **found;
  Result<Setup> setup = begin_setup(catalog, entry, fields, given);
  if (!setup) return setup.error();
  Draft draft{*std::move(setup)};
  Result<void> read = board != nullptr
                          ? read_json_board(*board, entry.info_for_reading(), draft.setup)
                          : Result<void>();
  if (read && comments != nullptr) read = read_json_comments(*comments, draft.setup);
  if (read && tags != nullptr) read = read_json_tags(*tags, draft.annotations);
  if (read) read = finish_setup(entry, fields, draft);
  if (read && moves != nullptr) read = append_moves(scalars(*moves, "a move"), draft.setup);
  if (read && notes != nullptr) read = read_json_notes(*notes, entry, draft);
  if (!read) return read.error();
  return open_draft(entry, std::move(draft));
}

std::string write_tags_json(const Annotations& annotations) {
  std::string text;
  JsonWriter json(text);
  json.begin_object();
  for (const Tag& tag : annotations.tags) json.field(tag.name, tag.value.text);
  json.end_object();
  return text;
}

std::string write_json(const Setup& setup, const GameInfo& info, const Annotations& annotations) {
  std::string text;
  JsonWriter json(text);
  const auto add = [&](const std::string& value, bool as_number) {
    if (as_number && is_plain_number(value)) {
      json.raw(value);
    } else {
      json.value(value);
    }
  };
  json.begin_object().field("format", game_format).field("game", info.name);
  if (!setup.comments.empty()) json.field("comments", setup.comments);
  if (!annotations.tags.empty()) json.key("tags").raw(write_tags_json(annotations));
  for (const auto& [name, value] : setup.options) {
    const auto option = std::ranges::find(info.options, name, &OptionInfo::name);
    std::string key = name;
    std::ranges::replace(key, '-', '_');
    json.key(key);
    add(value.text, option == info.options.end() || option->is_number);
  }
  if (setup.turn) json.field("turn", setup.turn->text);
  if (!setup.rows.empty()) {
    json.key("board").begin_array();
    const std::string_view gap = needs_gaps(setup.rows, info.cells) ? " " : "";
    for (const Cells& row : setup.rows) {
      if (!info.cells.numbers) {
        json.value(write_cells(row, gap));
        continue;
      }
      json.begin_array();
      for (const Token& cell : row) add(cell.text, true);
      json.end_array();
    }
    json.end_array();
  }
  json.key("moves").begin_array();
  for (const Token& move : setup.moves) json.value(move.text);
  json.end_array();
  if (!annotations.notes.empty()) {
    json.key("notes").begin_object();
    for (const auto& [ply, note] : annotations.notes) json.field(std::to_string(ply), note);
    json.end_object();
  }
  json.end_object();
  return text;
}

}  // namespace gamesolve::detail
