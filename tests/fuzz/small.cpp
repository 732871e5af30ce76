#include "fuzz/files.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/target.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/batch/batch_reader.hpp"
#include "gamesolve/formats/bowling/marks.hpp"
#include "gamesolve/formats/game_file/board.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/text/csv.hpp"

namespace gamesolve::fuzz {
namespace {

using namespace detail;

bool read_balls(std::string_view bytes) {
  using bowling::Scoring;
  const std::string decoded = decode_text(bytes);
  std::string_view rest = decoded;
  const std::string_view line = take_line(rest);
  bool taken = false;
  for (const Scoring scoring : {Scoring::traditional, Scoring::world, Scoring::no_tap}) {
    for (const auto read : {bowling::read_marks, bowling::read_rolls}) {
      const Result<bowling::Game> game = read(line, scoring);
      if (!game) {
        check_error(game.error(), line);
        continue;
      }
      const std::string marks = write_marks(*game);
      const Result<bowling::Game> again = bowling::read_marks(marks, scoring);
      require(again && *again == *game, "marks read back as another game", marks);
      taken = true;
    }
  }
  return taken;
}

bool read_any_json(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  const Result<JsonValue> json = read_json(text);
  if (!json) return check_error(json.error(), text);
  const std::string written = json->dump();
  check_printable(written);
  const Result<JsonValue> again = read_json(written);
  require(again && again->dump() == written, "JSON reads back as another value", written);
  return true;
}

/// Lines come the same from a stream as from a whole file, and their CSV fields can be written.
bool read_lines(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  std::string_view rest = text;
  LineReader lines = lines_of(bytes);
  while (const std::optional<Line> line = lines.next()) {
    require(line->text == take_line(rest), "a stream gives another line", line->text);
    const auto fields = read_csv_record(line->text, csv_delimiter(line->text), line->number);
    if (!fields) return check_error(fields.error(), text);
    std::string row;
    CsvWriter csv(row);
    for (const Token& field : *fields) csv.text(field.text, true);
    check_printable(row);
    const auto again = read_csv_record(row, ',');
    require(again && again->size() == fields->size(), "a row reads back with other fields", row);
  }
  require(rest.empty(), "a stream ends early", rest);
  return true;
}

/// The first line lists a game's cells, and the rest is a board.
bool read_own_cells(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  std::string_view rest = text;
  GameInfo game{.cells = {.symbols = "", .aliases = {}, .case_matters = true}};
  const std::vector<std::string_view> cells = parse_words(take_line(rest));
  for (const std::string_view cell : cells) {
    if (cell.size() == 1) game.cells.symbols += cell;
    if (cell.size() > 1) game.cells.words.emplace_back(cell);
  }
  std::vector<Token> lines;
  for (int number = 2; !rest.empty(); ++number) {
    const std::string_view line = take_line(rest);
    if (!trim(line).empty()) lines.emplace_back(std::string(line), Place{number, 1});
  }
  const Result<std::vector<Cells>> board = read_board(std::move(lines), game, {});
  if (!board) return check_error(board.error(), text);
  for (const Cells& row : *board) {
    for (const Token& cell : row)
      require(std::ranges::count(cells, cell.text) > 0, "a game is handed a foreign cell",
              cell.text);
    const std::string written = write_cells(row, " ");
    const Result<Cells> again = read_cells({written}, game.cells);
    require(again && write_cells(*again, " ") == written, "a row reads back as another", written);
  }
  return true;
}

bool read_flag_value(std::string_view text) {
  const std::optional<Shard> shard = parse_shard(text);
  require(!shard || (shard->index >= 1 && shard->index <= shard->count), "no such shard");
  const bool is_size = static_cast<bool>(parse_size({std::string(text)}));
  return shard || is_size;
}

auto listed(const std::vector<std::string>& seeds) {
  return [seeds] { return seeds; };
}

}  // namespace

std::vector<Target> small_targets() {
  return {{"marks", read_balls,
           listed({"X 7/ 9- X -8 S8/ F6 X X X81", "10 7 3 F 0", "\u2014|\u2467/|(7)2|\u00d7"})},
          {"json", read_any_json, listed({R"({"a":[1,-2.5e3,null,true],"b\u00e9\n":{"c":"\""}})"})},
          {"lines", read_lines, [] { return samples_of("bowling"); }},
          {"own-cells", read_own_cells,
           listed({". + - |\n+-+\n|.|\n+ - +", ".. wK -1 \u2502\n  a b\n2 .. wK\n1 -1 \u2502",
                   ". , ; :\n+---+\n|.,;|\n|::.|\n+---+"})},
          {"flags", read_flag_value, listed({"2/8", "7x6"})}};
}

}  // namespace gamesolve::fuzz
