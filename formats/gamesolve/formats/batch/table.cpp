#include "gamesolve/formats/batch/table.hpp"

#include <algorithm>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/batch/entry.hpp"
#include "gamesolve/formats/game_file/fields.hpp"
#include "gamesolve/formats/text/csv.hpp"
#include "gamesolve/formats/text/remarks.hpp"

namespace gamesolve::detail {
namespace {

using Kind = JsonValue::Kind;
using Names = std::vector<std::string>;
using Column = std::optional<std::size_t>;

/// The column with the earliest of these names.
Column column_of(const Names& names, std::initializer_list<std::string_view> wanted) {
  for (const std::string_view name : wanted) {
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return found - names.begin();
  }
  return std::nullopt;
}

Names fields_of(std::string_view line, char delimiter) {
  Names texts;
  if (auto fields = read_csv_record(line, delimiter)) {
    for (Token& field : *fields) texts.push_back(std::move(field.text));
  }
  return texts;
}

/// Older lichess puzzle files have no header.
bool is_puzzle_row(const Names& fields) {
  return fields.size() >= 8 && std::ranges::count(fields[1], '/') == 7 &&
         parse_integer(fields[3]) && parse_integer(fields[4]);
}

Names puzzle_titles() {
  return {"PuzzleId",   "FEN",     "Moves",  "Rating",  "RatingDeviation",
          "Popularity", "NbPlays", "Themes", "GameUrl", "OpeningTags"};
}

void choose_kept(CsvHeader& header, const CatalogEntry& game) {
  const Names options = option_names(game);
  for (std::size_t column = 0; column < header.titles.size(); ++column) {
    const std::string title = key_name(header.titles[column]);
    const std::string& name = header.names[column];
    const bool is_input = name == "position" || name == "input";
    if (title == "id" || (is_input && title == name) || std::ranges::count(options, name) > 0) {
      continue;
    }
    header.kept.push_back(column);
  }
}

/// Keeps the first move, which sets the puzzle, and gives the answer to it as an EPD label.
Result<std::string> take_solution(JsonValue& moves, std::string_view themes) {
  const std::string line = moves.text;
  const std::size_t space = line.find(' ');
  if (space == std::string::npos) {
    return Error{"a puzzle's moves are the opponent's move and then the solution", moves.place};
  }
  moves.text.resize(space);
  const std::string_view solution = trim(std::string_view(line).substr(space));
  std::string label = "bm " + std::string(solution.substr(0, solution.find(' '))) + ';';
  if (themes.find("mateIn") != std::string::npos) {
    label += " dm " + std::to_string(std::ranges::count(solution, ' ') / 2 + 1) + ';';
  }
  return label;
}

bool could_be_count(const JsonValue& moves) {
  return !moves.text.empty() && moves.text.size() <= 3 && std::ranges::all_of(moves.text, is_digit);
}

}  // namespace

std::optional<Result<CsvHeader>> lay_out(Names titles, const CatalogEntry& game,
                                         const TableRequest& request) {
  CsvHeader header{.titles = std::move(titles)};
  Names& names = header.names;
  for (const std::string& title : header.titles) names.push_back(key_name(title));

  Column position;
  Column moves = column_of(names, {"moves"});
  const Column puzzle_id = column_of(names, {"puzzleid", "puzzle-id"});
  const Column fen = column_of(names, {"fen"});
  const bool has_puzzles = fen && moves && (puzzle_id || column_of(names, {"themes"}));
  if (request.column.empty()) {
    position = column_of(names, {"position", "input"});
    header.is_certain = position.has_value();
    if (!position) position = column_of(names, {"fen", "epd"});
    if (!position) header.cells = find_cell_columns(names, game, request.options);
    if (!position && !header.cells) position = column_of(names, {"board", "moves"});
    if (!position && !header.cells) return std::nullopt;
    if (header.cells || moves == position || names[*position] == "input") moves.reset();
    header.moves = CsvHeader::Moves::played_or_counted;
    if (moves && !header.is_certain && !has_puzzles) {
      const std::string& first = header.titles[*position];
      const std::string& second = header.titles[*moves];
      return Error{"this table has both " + in_quotes(first) + " and " + in_quotes(second) +
                   ": give --column " + first + " or --column " + second + " for one alone, or " +
                   "--column " + first + '+' + second + " to play the moves from there"};
    }
  } else {
    const std::string wanted = key_name(request.column);
    position = column_of(names, {wanted});
    if (const std::size_t plus = wanted.find('+'); !position && plus != std::string::npos) {
      moves = column_of(names, {wanted.substr(plus + 1)});
      if (moves) position = column_of(names, {wanted.substr(0, plus)});
    } else if (has_puzzles && position == fen) {
      header.moves = CsvHeader::Moves::puzzle;
    } else {
      moves.reset();
    }
    if (!position) return std::nullopt;
    header.is_certain = true;
  }
  if (request.column.empty() && has_puzzles && position == fen) {
    header.moves = CsvHeader::Moves::puzzle;
  }

  const bool is_result = position && names[*position] == "input";
  // In the results of --per-move, the score is that of a move.
  const bool scores_moves = is_result && column_of(names, {"move"});
  for (std::string& name : names) {
    if (name == "position" || name == "input" || name == "board" || name == "moves" ||
        name == "format" || name == "window" || (name == "score" && scores_moves)) {
      name.clear();
    }
  }
  if (puzzle_id && !column_of(names, {"id"})) names[*puzzle_id] = "id";
  if (position) names[*position] = is_result ? "input" : "position";
  if (moves) names[*moves] = "moves";
  if (request.keeps_columns) choose_kept(header, game);
  return header;
}

std::optional<Result<CsvHeader>> read_header(std::string_view line, const CatalogEntry& game,
                                             const TableRequest& request) {
  const char delimiter = csv_delimiter(line);
  Names titles = fields_of(line, delimiter);
  if (titles.empty()) return std::nullopt;
  const bool is_too_wide = titles.size() > max_table_columns;
  Names implied;
  if (is_puzzle_row(titles)) {
    implied = puzzle_titles();
  } else if (!is_too_wide && !read_position_line(game, {std::string(line)}, request.options)) {
    implied = implied_cell_titles(titles, game, request.options);
  }
  auto header = lay_out(implied.empty() ? std::move(titles) : implied, game, request);
  if (!header || !*header) return header;
  if (is_too_wide) {
    return Error{"a table may have at most " + with_commas(max_table_columns) + " columns"};
  }
  // With one column, a comma belongs to the position.
  (*header)->delimiter = (*header)->titles.size() == 1 ? '\n' : delimiter;
  (*header)->is_implied = !implied.empty();
  return header;
}

bool begins_other_table(std::string_view header, std::string_view row, bool row_is_position) {
  const char delimiter = csv_delimiter(header);
  // A tab or a semicolon also stands between a position and its label.
  if (row_is_position && delimiter != ',') return false;
  const Names titles = fields_of(header, delimiter);
  const auto is_word = [](const std::string& title) {
    return could_be_title(title) && std::ranges::none_of(title, is_digit);
  };
  return titles.size() > 1 && fields_of(row, delimiter).size() == titles.size() &&
         2 * std::ranges::count_if(titles, is_word) > std::ssize(titles) - int{titles[0].empty()};
}

Error no_position_column(std::string_view header, const TableRequest& request) {
  if (!request.column.empty()) {
    return {"there is no column " + in_quotes(request.column) + " in " + in_quotes(header),
            {},
            Fault::usage};
  }
  return {"no column of " + in_quotes(header) +
          " is headed position, FEN, board or moves; name that of the positions with --column"};
}

Result<JsonValue> row_object(const CsvHeader& header, std::vector<JsonValue> values,
                             const CatalogEntry& game) {
  JsonValue object{.kind = Kind::object, .place = {values.front().place.line, 1}};
  object.items.reserve(values.size());
  const auto add = [&](const std::string& name, JsonValue&& value) {
    value.key = name;
    object.items.push_back(std::move(value));
  };
  if (header.cells) {
    Result<JsonValue> board = board_of(*header.cells, values);
    if (!board) return board;
    add("board", *std::move(board));
    const std::string& last = values.back().text;
    if (last == "win" || last == "loss" || last == "draw") add("label", JsonValue(values.back()));
  }
  if (header.moves == CsvHeader::Moves::puzzle) {
    const Column themes = column_of(header.names, {"themes"});
    const Result<std::string> label = take_solution(values[*column_of(header.names, {"moves"})],
                                                    themes ? values[*themes].text : "");
    if (!label) return label.error();
    add("label", {.kind = Kind::string, .text = *label});
  }
  for (std::size_t column = 0; column < header.names.size(); ++column) {
    const std::string& name = header.names[column];
    JsonValue& value = values[column];
    if (name.empty() ||
        (value.kind != Kind::array && value.kind != Kind::object && value.text.empty())) {
      continue;
    }
    if (name == "moves" && header.moves == CsvHeader::Moves::played_or_counted &&
        could_be_count(value)) {
      if (!parse_integer(game.notation.move_example)) continue;
      return Error{in_quotes(value.text) +
                       " could be moves to play or a count of moves: give --column position+moves "
                       "to play them, or --column position to leave them out",
                   value.key_place};
    }
    add(name, std::move(value));
  }
  return object;
}

}  // namespace gamesolve::detail
