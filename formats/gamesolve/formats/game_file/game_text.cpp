#include "gamesolve/formats/game_file/game_text.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/board.hpp"
#include "gamesolve/formats/game_file/fields.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/game_file/titles.hpp"
#include "gamesolve/formats/records/movetext.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/json_writer.hpp"
#include "gamesolve/formats/text/remarks.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

/// A game file's lines by kind.
struct Parts {
  std::vector<Field> fields;
  std::vector<Token> bare;  ///< a board, a one-line position or a title
  std::vector<std::string> comments;
  std::vector<Field> tags;
  std::vector<Token> titles;
  /// Lines with a `#` that may be a cell, each with the index of the comment that it would start.
  std::vector<std::pair<Token, std::size_t>> hashed;
};

/// Without the commas that a spreadsheet pads a row with. One semicolon may end an EPD operation.
std::string_view unpadded(std::string_view text) {
  return text.substr(0, text.find_last_not_of(text.ends_with(";;") ? ",; \t" : ", \t") + 1);
}

/// The content of a value that is all in quotes.
std::optional<std::string> unquoted(std::string_view value) {
  if (!value.starts_with('"')) return std::nullopt;
  const Result<JsonValue> json = read_json(unpadded(value));
  return json ? std::optional(tidy_text(json->text)) : std::nullopt;
}

std::string written_value(std::string_view value) {
  std::string text = printable(value);
  const bool reads_back = parse_file_line("key: " + text).comment.empty() &&
                          !text.starts_with('"') && !text.ends_with(',') && !text.ends_with(';');
  if (reads_back) return text;
  text.clear();
  JsonWriter(text).value(value);
  return text;
}

/// What keys, comments and a spreadsheet's padding are written with.
constexpr std::string_view line_syntax = ":=,;#";

bool has_own_syntax(std::string_view text, const CellInfo& cells) {
  return std::ranges::any_of(line_syntax, [&](char mark) {
    return (symbol_of(mark, cells) || is_own({&mark, 1}, cells)) &&
           text.find(mark) != std::string::npos;
  });
}

/// With `cells`, a line is a row if its syntax is all cells. It is set aside if `#` is one.
Parts divide(std::string_view text, const std::vector<std::string>& keys,
             const CellInfo* cells = nullptr) {
  constexpr std::size_t most_title_lines = 100;
  Parts parts;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    const FileLine parsed = parse_file_line(line);
    Locator locator(line, {number, 1});
    if (!parsed.tag.empty()) {
      parts.tags.push_back({locator.token(parsed.tag),
                            {unescaped(parsed.value), locator.place(parsed.value.data())}});
      continue;
    }
    if (cells != nullptr && is_row_with_hashes(line, *cells)) {
      const bool may_be_padded = !is_own(",", *cells) && !is_own(";", *cells);
      parts.hashed.emplace_back(locator.token(may_be_padded ? unpadded(line) : line),
                                parts.comments.size());
      continue;
    }
    if (cells != nullptr && has_own_syntax(line, *cells) && line.find('#') == std::string::npos &&
        std::ranges::count(keys, key_name(parsed.key)) == 0 &&
        read_cells({std::string(line)}, *cells)) {
      parts.bare.push_back(locator.token(line));
      continue;
    }
    // A `#` inside the quotes starts no comment.
    std::optional<std::string> quoted;
    if (!parsed.key.empty()) quoted = unquoted(line.substr(parsed.value.data() - line.data()));
    if (!parsed.comment.empty() && !quoted) {
      const std::string_view comment = trim(parsed.comment);
      parts.comments.emplace_back(comment.substr(comment.starts_with("# ") ? 2 : 1));
    }
    if (parsed.content.find_first_not_of(" \t,;\x1A") == std::string::npos) continue;
    // Two words and a colon are a title if they come first, unless they are a key.
    const bool is_title = parts.fields.empty() && parts.bare.size() < most_title_lines &&
                          parsed.key.find(' ') != std::string::npos &&
                          !nearest(key_name(parsed.key), keys, 2);
    if (parsed.key.empty() || is_title) {
      parts.bare.push_back(locator.token(unpadded(parsed.content)));
      continue;
    }
    std::string_view value = unpadded(parsed.value);
    if (value.ends_with(';') && key_name(parsed.key) != "position") value.remove_suffix(1);
    Field& field =
        parts.fields.emplace_back(Field{locator.token(parsed.key), locator.token(value)});
    if (!quoted) quoted = unquoted(value);
    if (quoted) field.value = {*quoted, place_after("\"", field.value.place)};
  }
  return parts;
}

/// Where `#` is a cell, a line of them is a row, unless keys cut it off from the board or the
/// other rows write that cell another way and have another width.
void settle_hashes(Parts& parts, const CellInfo& cells) {
  const auto uses_hashes = [](const auto& line) { return !trim(line.first.text).starts_with('#'); };
  const auto other_way = std::ranges::find_if(parts.bare, [&](const Token& row) {
    return row.text.find(*symbol_of('#', cells)) != std::string::npos && read_cells(row, cells);
  });
  const Result<Cells> model =
      other_way == parts.bare.end() || std::ranges::any_of(parts.hashed, uses_hashes)
          ? Error{}
          : read_cells(*other_way, cells);
  const int last_key = parts.fields.empty() ? 0 : parts.fields.back().key.place.line;
  const bool board_follows = (!parts.bare.empty() && parts.bare.back().place.line > last_key) ||
                             parts.hashed.back().first.place.line > last_key;
  const bool has_board =
      find_field(parts.fields, "position") == nullptr &&
      (board_follows || !parts.bare.empty() || find_field(parts.fields, "format") == nullptr);
  std::size_t added = 0;
  for (auto& hashed : parts.hashed) {
    Token& line = hashed.first;
    const Result<Cells> row = read_cells(line, cells);
    const bool is_comment = !has_board || (board_follows && line.place.line < last_key) ||
                            (model && (!row || row->size() != model->size()));
    if (is_comment && !uses_hashes(hashed)) {
      const std::string_view comment = trim(line.text);
      parts.comments.emplace(
          parts.comments.begin() + static_cast<std::ptrdiff_t>(hashed.second + added++),
          comment.substr(comment.starts_with("# ") ? 2 : 1));
    } else {
      parts.bare.push_back(std::move(line));
    }
  }
  std::ranges::stable_sort(parts.bare, {}, [](const Token& line) { return line.place.line; });
}

/// Turns the lines above the keys and the board into comments.
void take_titles(Parts& parts, const CatalogEntry& entry) {
  std::erase_if(parts.bare, [&](const Token& line) {
    return !trim(line.text).starts_with('#') && is_skipped_line(entry, line.text);
  });
  const int header = parts.fields.empty() ? 0 : parts.fields.front().key.place.line;
  const bool position_follows = find_field(parts.fields, "position") != nullptr ||
                                (!parts.bare.empty() && parts.bare.back().place.line > header);
  const auto is_title = [&](const Token& line) {
    const CellInfo& cells = entry.info_for_reading().cells;
    // Moves may be words too.
    const auto is_words = [&] {
      return is_prose(line.text, cells) && !read_position_line(entry, line);
    };
    if (header == 0) return &line != &parts.bare.back() && is_words();
    if (line.place.line > header) return false;
    return position_follows ? !read_cells(line, cells) && !read_position_line(entry, line)
                            : is_words();
  };
  const auto end = std::ranges::find_if_not(parts.bare, is_title);
  std::vector<std::string> titles;
  for (auto line = parts.bare.begin(); line != end; ++line) titles.emplace_back(trim(line->text));
  parts.comments.insert(parts.comments.begin(), titles.begin(), titles.end());
  parts.titles.assign(parts.bare.begin(), end);
  parts.bare.erase(parts.bare.begin(), end);
}

/// Uses what the titles say of the game, or refuses it.
Result<void> heed_titles(Parts& parts, const CatalogEntry& entry, std::vector<std::string> keys) {
  const auto has = [&](const std::string& key) { return find_field(parts.fields, key) != nullptr; };
  if (has("position") || !parts.bare.empty()) std::erase(keys, "position");
  for (const Token& title : parts.titles) {
    if (Result<void> plain = check_title(title, entry, keys); !plain) return plain;
    if (!entry.game || has("turn") || has("moves")) continue;
    if (const auto side = side_in_title(title, entry.info_for_reading()))
      parts.fields.push_back({{"turn", title.place}, *side});
  }
  return {};
}

/// Makes numbered moves on several lines one line.
void join_numbered_moves(Parts& parts, const CatalogEntry& entry) {
  const auto is_numbered = [](const Token& line) { return starts_with_move_number(line.text); };
  Setup first;
  if (parts.bare.size() < 2 || !entry.game || !std::ranges::all_of(parts.bare, is_numbered) ||
      read_board(parts.bare, entry.info_for_reading(), {}) ||
      !add_moves(entry, parts.bare[0], first) || !open_setup(entry, first)) {
    return;
  }
  Token& all = parts.bare.front();
  for (auto line = parts.bare.begin() + 1; line != parts.bare.end(); ++line)
    all.text += std::string(line->place.line - line[-1].place.line, '\n') + line->text;
  parts.bare.resize(1);
}

/// Whether a file's only bare line is a board of one row, and not a one-line position.
bool is_lone_row(const Token& line, const Parts& parts, const GameInfo& info) {
  return has_board(info) && find_field(parts.fields, "game") != nullptr &&
         read_cells(line, info.cells) &&
         (!info.cells.symbols.starts_with(".XO") || !is_squares(line.text)) &&
         (info.cells.numbers || !std::ranges::all_of(trim(line.text), is_digit));
}

/// Whether a line could be the rest of `moves`, which as the position would be played before them.
bool may_continue_moves(const Token& line, const Parts& parts, const CatalogEntry& entry,
                        Setup setup) {
  const Field* moves = find_field(parts.fields, "moves");
  return moves != nullptr && !moves->value.text.empty() &&
         moves->key.place.line < line.place.line && add_line(entry, line, setup) &&
         setup.rows.empty();
}

Result<void> read_bare_lines(Parts& parts, const CatalogEntry& entry, Setup& setup) {
  if (parts.bare.empty()) return {};
  const GameInfo& info = entry.info_for_reading();
  const Token& first = parts.bare.front();
  if (parts.bare.size() == 1 && find_field(parts.fields, "position") == nullptr &&
      !is_lone_row(first, parts, info)) {
    if (may_continue_moves(first, parts, entry, setup)) {
      return Error{
          "this line could come before the moves or after them: keep `moves` on one line, or write "
          "`position:` before this one",
          first.place};
    }
    parts.fields.push_back({{"position", first.place}, first});
    return {};
  }
  if (!has_board(info)) {
    return Error{"this line is not a key and its value, and " + info.name + " has no board",
                 parts.bare.back().place};
  }
  for (const Field& field : parts.fields) {
    const int line = field.key.place.line;
    if (line < first.place.line || line > parts.bare.back().place.line) continue;
    return Error{"this line is cut off from the board by a key: start it with # if it is a comment",
                 (parts.bare[1].place.line > line ? first : parts.bare.back()).place};
  }
  std::optional<Size> size;
  if (const Token* option = setup.option("size")) {
    const Result<Size> stated = parse_size(*option);
    if (!stated) return stated.error();
    size = *stated;
  }
  Result<std::vector<Cells>> board =
      read_board(std::move(parts.bare), info, size, entry.notation.row_labels);
  if (!board) return board.error();
  setup.rows = *std::move(board);
  if (entry.notation.arrange_board) entry.notation.arrange_board(setup);
  return {};
}

/// A one-line position such as `B:W18:B12` looks like a key. Makes it the position.
void claim_line_with_colon(Parts& parts, std::string_view text,
                           const std::vector<std::string>& keys) {
  if (!parts.bare.empty() || find_field(parts.fields, "position") != nullptr) return;
  for (Field& field : parts.fields) {
    const bool alone = parts.fields.size() == 1;
    const int mistakes = field.key.text.size() > 3 ? 2 : 0;
    if (nearest(key_name(field.key.text), keys, mistakes)) continue;
    if (!alone && field.value.text.find(':') == std::string::npos) continue;
    const int number = field.key.place.line;
    for (int skipped = 1; skipped < number; ++skipped) take_line(text);
    const std::string line(parse_file_line(take_line(text)).content);
    field = {{"position", field.key.place}, {line, {number, 1}}};
    return;
  }
}

}  // namespace

bool has_game_keys(const Catalog& catalog, std::string_view text) {
  const std::vector<std::string> keys = known_keys(catalog, nullptr);
  bool in_record = false;
  while (!text.empty()) {
    const std::string_view whole = take_line(text);
    in_record = in_record || starts_tag(whole) || trim(whole).starts_with("(;");
    if (whole.find_first_of(":=") == std::string::npos) continue;
    const FileLine line = parse_file_line(whole);
    const std::string key = key_name(line.key);
    // A line of a record's comment may well begin with `Position:`.
    if (in_record ? key == "game" && catalog.find(line.value) : std::ranges::count(keys, key) > 0)
      return true;
  }
  return false;
}

bool starts_numbered_record(std::string_view text) {
  text = trim(text);
  return same_letters(text.substr(0, 7), "record:");
}

std::size_t first_game_file_length(std::string_view text) {
  std::string_view rest = trim(text);
  for (take_line(rest); !rest.empty(); take_line(rest)) {
    if (same_letters(rest.substr(0, 7), "record:")) return rest.data() - text.data();
  }
  return text.size();
}

Result<SavedGame> read_game_text(const Catalog& catalog, std::string_view text,
                                 const Given& given) {
  Parts parts = divide(text, known_keys(catalog, nullptr));
  if (parts.fields.empty() && parts.bare.empty() &&
      (given.game == nullptr || !is_row_with_hashes(trim(text).substr(0, trim(text).find('\n')),
                                                    given.game->info_for_reading().cells)))
    return Error{"there is no game in this file"};
  const Result<const CatalogEntry*> found = identify_game(catalog, parts.fields, given);
  if (!found) return found.error();
  const CatalogEntry& entry = **found;

  const std::vector<std::string> keys = known_keys(catalog, &entry);
  if (const CellInfo& cells = entry.info_for_reading().cells; has_own_syntax(text, cells)) {
    parts = {};
    parts = divide(text, known_keys(catalog, nullptr), &cells);
    if (!parts.hashed.empty()) settle_hashes(parts, cells);
  }
  take_titles(parts, entry);
  join_numbered_moves(parts, entry);
  claim_line_with_colon(parts, text, keys);
  if (Result<void> heeded = heed_titles(parts, entry, keys); !heeded) return heeded.error();
  Result<Setup> begun = begin_setup(catalog, entry, parts.fields, given);
  if (!begun) return begun.error();
  Draft draft{*std::move(begun)};
  Setup& setup = draft.setup;
  for (const auto& [name, value] : parts.tags) {
    if (Result<void> added = add_tag(name, value, draft.annotations); !added) return added.error();
  }
  if (Result<void> read = read_bare_lines(parts, entry, setup); !read) return read.error();
  if (Result<void> read = finish_setup(entry, parts.fields, draft); !read) return read.error();
  setup.comments = std::move(parts.comments);
  const bool numbered = seems_labelled(setup.rows, entry.info_for_reading().cells);
  const bool has_usual_size =
      setup.rows.empty() && setup.option("size") == nullptr && std::ranges::count(keys, "size") > 0;
  Result<SavedGame> game = open_draft(entry, std::move(draft));
  for (const Token& title : game&& has_usual_size ? parts.titles : std::vector<Token>()) {
    if (Result<void> same = check_size_in_title(title, game->setup()); !same) return same.error();
  }
  if (game || !numbered) return game;
  Error error = game.error();
  error.message +=
      "; if the numbers at the board's edge are labels, write them beside the rows and above the "
      "columns too, or name the columns by letters";
  return error;
}

std::string write_text(const Setup& setup, const GameInfo& info, const Annotations& annotations) {
  std::string text;
  const auto add = [&](const std::string& start, const std::string& rest) {
    text += start + (rest.empty() ? "" : ' ' + printable(rest)) + '\n';
  };
  for (const std::string& comment : setup.comments) add("#", comment);
  add("format:", std::to_string(game_format));
  add("game:", info.name);
  for (const auto& [name, value] : setup.options) {
    // The board shows its size, and can then be edited alone.
    const bool shown = name == "size" && !setup.rows.empty() &&
                       value.text == to_string(Size{static_cast<int>(setup.rows[0].size()),
                                                    static_cast<int>(setup.rows.size())});
    if (!shown) add(name + ':', written_value(value.text));
  }
  if (setup.turn) add("turn:", setup.turn->text);
  if (!annotations.tags.empty()) text += '\n';
  for (const Tag& tag : annotations.tags) text += write_tag(tag);
  if (!setup.rows.empty()) text += '\n';
  for (const Cells& row : setup.rows) text += write_cells(row, " ") + '\n';
  if (!annotations.notes.empty()) {
    add("\nmoves:", written_value(write_annotated_moves(setup.moves, annotations)));
  } else if (!setup.moves.empty()) {
    add("\nmoves:", write_cells(setup.moves, " "));
  }
  return text;
}

}  // namespace gamesolve::detail
