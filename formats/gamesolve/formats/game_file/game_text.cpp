#include "gamesolve/formats/game_file/game_text.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/board.hpp"
#include "gamesolve/formats/game_file/fields.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/json_writer.hpp"
#include "gamesolve/formats/text/remarks.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

constexpr std::size_t none = std::string_view::npos;

/// A game file's lines by kind.
struct Parts {
  std::vector<Field> fields;
  std::vector<Token> bare;  ///< a board, a one-line position or a title
  std::vector<std::string> comments;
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

Parts divide(std::string_view text, const std::vector<std::string>& keys) {
  constexpr std::size_t most_title_lines = 100;
  Parts parts;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    const FileLine parsed = parse_file_line(line);
    // A `#` inside the quotes starts no comment.
    std::optional<std::string> quoted;
    if (!parsed.key.empty()) quoted = unquoted(line.substr(parsed.value.data() - line.data()));
    if (!parsed.comment.empty() && !quoted) {
      const std::string_view comment = trim(parsed.comment);
      parts.comments.emplace_back(comment.substr(comment.starts_with("# ") ? 2 : 1));
    }
    if (parsed.content.find_first_not_of(" \t,;\x1A") == none) continue;
    Locator locator(line, {number, 1});
    // Two words and a colon are a title if they come first, unless they are a key.
    const bool is_title = parts.fields.empty() && parts.bare.size() < most_title_lines &&
                          parsed.key.find(' ') != none && !nearest(key_name(parsed.key), keys, 2);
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

/// Whether a line is surely words, and not a mistyped row or a list of moves.
bool is_prose(std::string_view line, const CellInfo& cells) {
  const auto is_word = [](std::string_view word) {
    return word.size() >= 3 && !same_letters(word, "pass") && !same_letters(word, "start") &&
           std::ranges::all_of(word.substr(0, word.size() - 1),
                               [](char c) { return is_letter(c) || (c & 0x80) != 0; }) &&
           !is_digit(word.back());
  };
  const std::vector<std::string_view> words = parse_row(line);
  int balance = 0;
  for (std::string_view word : words) {
    while (!word.empty()) balance += symbol_of(take_character(word), cells) ? -1 : 1;
  }
  return balance > 0 && could_be_title(line) && std::ranges::any_of(words, is_word) &&
         !column_header_width(line);
}

/// Turns the lines above the keys and the board into comments.
void take_titles(Parts& parts, const CatalogEntry& entry) {
  std::erase_if(parts.bare, [&](const Token& line) { return is_skipped_line(entry, line.text); });
  const int header = parts.fields.empty() ? 0 : parts.fields.front().key.place.line;
  const bool position_follows = find_field(parts.fields, "position") != nullptr ||
                                (!parts.bare.empty() && parts.bare.back().place.line > header);
  const auto is_title = [&](const Token& line) {
    const CellInfo& cells = entry.info().cells;
    // Moves may be words too.
    const auto is_words = [&] {
      return is_prose(line.text, cells) && !read_position_line(entry, line);
    };
    if (header == 0) return &line != &parts.bare.back() && is_words();
    if (line.place.line > header) return false;
    return position_follows ? !read_cells(line, cells) : is_words();
  };
  const auto end = std::ranges::find_if_not(parts.bare, is_title);
  std::vector<std::string> titles;
  for (auto line = parts.bare.begin(); line != end; ++line) titles.emplace_back(trim(line->text));
  parts.comments.insert(parts.comments.begin(), titles.begin(), titles.end());
  parts.bare.erase(parts.bare.begin(), end);
}

/// Whether a file's only bare line is a board of one row, and not a one-line position.
bool is_lone_row(const Token& line, const Parts& parts, const GameInfo& info) {
  return has_board(info) && find_field(parts.fields, "game") != nullptr &&
         read_cells(line, info.cells) &&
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
  const GameInfo& info = entry.info();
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
  Result<std::vector<Cells>> board = read_board(std::move(parts.bare), info.cells, size);
  if (!board) return board.error();
  setup.rows = *std::move(board);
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
    if (!alone && field.value.text.find(':') == none) continue;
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
  while (!text.empty()) {
    const std::string_view key = parse_file_line(take_line(text)).key;
    if (!key.empty() && std::ranges::find(keys, key_name(key)) != keys.end()) return true;
  }
  return false;
}

Result<SavedGame> read_game_text(const Catalog& catalog, std::string_view text,
                                 const Given& given) {
  Parts parts = divide(text, known_keys(catalog, nullptr));
  if (parts.fields.empty() && parts.bare.empty()) return Error{"there is no game in this file"};
  const Result<const CatalogEntry*> found = identify_game(catalog, parts.fields, given);
  if (!found) return found.error();
  const CatalogEntry& entry = **found;

  take_titles(parts, entry);
  claim_line_with_colon(parts, text, known_keys(catalog, &entry));
  Result<Setup> setup = begin_setup(catalog, entry, parts.fields, given);
  if (!setup) return setup.error();
  if (Result<void> read = read_bare_lines(parts, entry, *setup); !read) return read.error();
  if (Result<void> read = finish_setup(entry, parts.fields, *setup); !read) return read.error();
  setup->comments = std::move(parts.comments);
  const bool numbered = seems_labelled(setup->rows, entry.info().cells);
  Result<SavedGame> game = open_setup(entry, *std::move(setup));
  if (game || !numbered) return game;
  Error error = game.error();
  error.message +=
      "; if the numbers at the board's edge are labels, write them beside the rows and above the "
      "columns too, or name the columns by letters";
  return error;
}

std::string write_text(const Setup& setup, const GameInfo& info) {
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
  if (!setup.rows.empty()) text += '\n';
  for (const Cells& row : setup.rows) text += write_cells(row, " ") + '\n';
  if (!setup.moves.empty()) add("\nmoves:", write_cells(setup.moves, " "));
  return text;
}

}  // namespace gamesolve::detail
