#include "gamesolve/formats/notations/othello.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/cells.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/game_file/move_list.hpp"
#include "gamesolve/formats/notations/othello_grammar.hpp"
#include "gamesolve/formats/notations/othello_records.hpp"
#include "gamesolve/formats/notations/pgn_file.hpp"
#include "gamesolve/formats/text/text.hpp"
#include "gamesolve/games/othello/othello.hpp"
#include "gamesolve/games/othello/rules.hpp"

namespace gamesolve::othello {
namespace {

using namespace detail;
constexpr std::size_t none = std::string_view::npos;
constexpr std::string_view obf_symbols = "XxOo-.*BbWw";

Result<std::vector<Token>> split_moves(const Token& text, const Setup& /*setup*/) {
  return located_moves(text, parse_transcript(text.text));
}

Result<void> add_transcript(const Token& text, Setup& setup) {
  return append_moves(split_moves(text, setup), setup);
}

/// Writes out the passes that a transcript leaves out. Faults are left for the game to report.
Result<void> add_implied_passes(const Game& /*game*/, Setup& setup) {
  if (setup.moves.empty()) return {};
  const Result<Rules> rules = Rules::create(setup);
  if (!rules) return {};
  std::vector<Error> warnings;
  Result<Rules::State> state = setup.rows.empty() ? rules->start() : rules->read(setup, warnings);
  for (auto token = setup.moves.begin(); token != setup.moves.end(); ++token) {
    if (!state || rules->result(*state)) break;
    if (state->legal == 0 && !names_pass(token->text)) {
      token = setup.moves.insert(token, {"pass", token->place});
    }
    const Result<Rules::Move> move = rules->parse_move(*state, token->text);
    if (!move) break;
    state = rules->play(*state, *move);
  }
  return {};
}

/// The length of a row, if a board has so many squares.
std::optional<std::size_t> side_of_board(std::size_t squares) {
  for (const std::size_t side : {4, 6, 8}) {
    if (side * side == squares) return side;
  }
  return std::nullopt;
}

Result<void> read_obf(const Token& line, const GameInfo& info, Setup& setup) {
  std::string_view board = line.text;
  const std::vector<std::string_view> words = parse_row(board);
  std::optional<Token> side;
  // A short last word is the side, so that a missing square cannot swallow it.
  if (words.size() > 1 && (words.back().size() == 1 || words.back().size() == 5)) {
    side = Locator(line.text, line.place).token(words.back());
    board = board.substr(0, words.back().data() - board.data());
  }
  Result<Cells> cells = read_cells({std::string(board), line.place}, info.cells);
  if (!cells) return cells.error();
  if (!side && side_of_board(cells->size() - 1)) {
    side = cells->back();
    cells->pop_back();
  }
  const std::optional<std::size_t> length = side_of_board(cells->size());
  if (!length) {
    return Error{"this board has " + counted(std::ssize(*cells), "square") +
                     "; OBF has 64, or 36 or 16 for the smaller boards, and then the side",
                 line.place};
  }
  setup.rows.clear();
  for (auto row = cells->begin(); row != cells->end(); row += std::ptrdiff_t(*length)) {
    setup.rows.emplace_back(row, row + std::ptrdiff_t(*length));
  }
  // Some programs give a finished game no side.
  if (side && side->text != "-" && side->text != ".") {
    const bool is_colour = same_letters(side->text, "black") || same_letters(side->text, "white");
    side->text = side_named(side->text.substr(0, is_colour ? 1 : none), info).value_or(side->text);
    setup.turn = std::move(side);
  }
  return {};
}

/// The moves in what follows a board: `;e3f3`. Scored moves are a label.
std::string_view moves_after_board(std::string_view label) {
  if (label.starts_with(';')) label = trim(label.substr(1));
  if (!begins_with_move(label) || parse_label(label)) return {};
  return trim(label.substr(0, position_length(label)));
}

/// `[8 -------- ... O]`, perhaps after `BO`.
std::string_view server_board(std::string_view line) {
  line = trim(line);
  if (line.starts_with("BO[")) line.remove_prefix(2);
  const bool is_board = line.size() > 3 && line[0] == '[' && is_digit(line[1]) && line[2] == ' ';
  return is_board && line.ends_with(']') ? line.substr(1, line.size() - 2) : std::string_view();
}

Result<LabelledLine> split_label(std::string_view line) {
  std::size_t length = server_board(line).empty() ? position_length(line) : line.size();
  if (trim(line.substr(0, length)).empty())
    return Error{"this line has a label but no position", {1, 1}};
  if (const std::string_view moves = moves_after_board(trim(line.substr(length)));
      !moves.empty() && !begins_with_move(line)) {
    length = moves.data() + moves.size() - line.data();
  }
  return LabelledLine{trim(line.substr(0, length)), trim(line.substr(length))};
}

Result<void> read_line(const Token& line, const GameInfo& info, Setup& setup) {
  Locator locator(line.text, line.place);
  if (const std::string_view board = server_board(line.text); !board.empty())
    return read_ggf_board(locator.token(board), setup);
  const std::string_view text = line.text;
  const std::size_t length = position_length(text);
  const Token position = locator.token(trim(text.substr(0, length)));
  if (position.text.empty()) return Error{"this line has a label but no position", line.place};
  const std::string_view moves = moves_after_board(trim(text.substr(length)));
  Result<void> read = begins_with_move(position.text)   ? add_transcript(position, setup)
                      : position.text.find('/') != none ? read_common_line(position, info, setup)
                                                        : read_obf(position, info, setup);
  if (!read || moves.empty()) return read;
  return add_transcript(locator.token(moves), setup);
}

std::string write_line(const Position& position) {
  const Setup setup = position.setup();
  std::string line;
  for (const Cells& row : setup.rows) line += write_cells(row, "");
  std::ranges::replace(line, '.', '-');
  return line + ' ' + setup.turn->text;
}

Result<Claim> read_label(std::string_view label) {
  const std::optional<std::vector<ScoredMove>> scored = parse_label(label);
  if (!scored) {
    return Error{"the label " + in_quotes(label) + " is neither a score nor moves such as d3:+4"};
  }
  if (scored->empty()) return Claim{};
  Claim claim{.score = std::ranges::max(*scored, {}, &ScoredMove::score).score};
  for (const auto& [move, score] : *scored) {
    if (score != claim.score || move.empty()) continue;
    claim.best_moves.push_back(names_pass(move) ? "pass" : lowercase(move));
  }
  return claim;
}

bool is_comment(std::string_view line) {
  return line.starts_with('%') || line.starts_with('#');
}

/// Unless the user named the game, only what no other game could mean: a whole large board, or
/// moves run together from one of the four first moves.
bool is_record(std::string_view line, bool named) {
  if (!server_board(line).empty()) return named || line.size() > 64;
  const std::size_t squares = std::min(line.find_first_not_of(obf_symbols), line.size());
  if (named) return squares >= 16 || begins_with_move(line);
  if (squares == 64 || squares == 65) return line.size() > 64;
  const std::vector<std::string_view> moves = parse_transcript(line.substr(0, 6));
  const std::string first = lowercase(line.substr(0, 2));
  return moves.size() == 3 && moves[2].size() == 2 && begins_with_move(moves[2]) &&
         (first == "d3" || first == "c4" || first == "f5" || first == "e6");
}

bool is_title(std::string_view line) {
  const auto is_word_letter = [](char c) { return is_letter(c) && obf_symbols.find(c) == none; };
  return std::ranges::count_if(line, is_word_letter) >= 3 && !line.starts_with('[') &&
         !is_record(line, true);
}

/// Removes blank lines, comments and titles from the front of `text`.
void skip_preamble(std::string_view& text) {
  for (std::string_view rest = text; !rest.empty(); text = rest) {
    const std::string_view line = trim(take_line(rest));
    if (!line.empty() && !is_comment(line) && !is_title(line)) return;
  }
}

bool recognises_file(std::string_view text, bool named) {
  skip_preamble(text);
  return !text.empty() && is_record(trim(take_line(text)), named);
}

/// Whether a game can begin with the first three of these moves.
bool could_open_game(std::vector<Token> moves) {
  moves.resize(std::min<std::size_t>(moves.size(), 3));
  return static_cast<bool>(othello().open({.moves = std::move(moves)}));
}

/// A transcript may run over several lines, unless one of them could be a game of its own.
bool begins_record(std::string_view line) {
  if (!begins_with_move(line)) return is_record(line, true);
  const Result<std::vector<Token>> moves = split_moves({std::string(line.substr(0, 64))}, {});
  return moves->size() >= 3 && could_open_game(*moves);
}

std::size_t first_length(std::string_view text) {
  std::string_view rest = text;
  skip_preamble(rest);
  const bool is_transcript = begins_with_move(take_line(rest));
  for (const char* end = rest.data(); !rest.empty();) {
    const std::string_view line = trim(take_line(rest));
    if (line.empty() || is_comment(line)) continue;
    if (is_transcript ? begins_record(line) : !begins_with_move(line) && is_record(line, true))
      return end - text.data();
    end = rest.data();
  }
  return text.size();
}

Result<void> read_file(std::string_view text, Draft& draft) {
  Setup& setup = draft.setup;
  Locator locator(text);
  std::string_view body = text;
  skip_preamble(body);
  const char* const first = body.data();
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (is_comment(line)) setup.comments.emplace_back(trim(line.substr(1)));
    if (line.empty() || is_comment(line) || line.data() < first) continue;
    const Result<void> read =
        setup.rows.empty() && setup.moves.empty()
            ? read_line(locator.token(line), othello().info(), setup)
            : add_transcript(locator.token(line.substr(0, line.find_first_of("%#"))), setup);
    if (!read) return read;
  }
  return {};
}

/// `1. c4 c5` is chess too, and stays so unless it is in capitals or goes on.
bool owns_record(const Movetext& record) {
  if (const Token* variant = record.annotations.tag("Variant"))
    return same_letters(variant->text, "othello") || same_letters(variant->text, "reversi");
  if (record.fen) return is_record(record.fen->text, false);
  const std::vector<Token>& moves = record.moves;
  if (moves.empty() || !could_open_game(moves)) return false;
  const bool could_be_chess = (moves[0].text == "c4" || moves[0].text == "d3") &&
                              (moves.size() == 1 || (moves.size() == 2 && moves[1].text == "c5"));
  return !could_be_chess;
}

PgnDialect pgn_dialect() {
  return {
      .name = "pgn",
      .style = MovetextStyle::othello,
      .owns_record = owns_record,
      .read_fen = [](const Token& board,
                     Setup& setup) { return read_line(board, othello().info(), setup); },
      .write_fen = write_line,
      .check_tags =
          [](const Annotations& tags) {
            return allow_only(tags, "Variant", {"othello", "reversi", "standard"}, "plain Othello");
          },
      .open = [](const Setup& setup) { return othello().open(setup); },
      .split = [](const Token& word) { return split_moves(word, {}); },
      .roster = {{"Event", "?"}, {"Variant", "Othello"}}};
}

}  // namespace

Notation notation() {
  return {.line_example = "f5d6c3",
          .move_example = "d3",
          .read_line = read_line,
          .write_line = write_line,
          .split_moves = split_moves,
          .complete = add_implied_passes,
          .split_label = split_label,
          .read_label = read_label,
          .comment_marks = "%",
          .cell_aliases = {{"\u26ab\u25cf", 'X'}, {"\u26aa\u25cb", 'O'}, {"\U0001F7E9", '.'}},
          .check_tags = pgn_dialect().check_tags,
          .formats = {
              wthor_format(),
              ggf_format(),
              pgn_format(pgn_dialect()),
              {.recognises = recognises_file, .first_length = first_length, .read = read_file}}};
}

}  // namespace gamesolve::othello
