#include "gamesolve/games/checkers/rules.hpp"

#include <algorithm>

#include "gamesolve/core/any_state.hpp"
#include "gamesolve/core/ascii.hpp"

namespace gamesolve::checkers {
namespace {

const std::array<std::string, 2> players = {"black", "white"};

const std::string& name_of(Player player) {
  return players[static_cast<int>(player)];
}

char symbol_at(const Board& board, Cell cell) {
  const int number = number_at(cell);
  const Squares square = number == 0 ? 0 : only(bit_of(number));
  if (((board.ours | board.theirs) & square) == 0) return '.';
  const char man = (board.pieces_of(Player::first) & square) != 0 ? 'b' : 'w';
  return (board.kings & square) != 0 ? detail::to_upper(man) : man;
}

/// The numbers of the squares that a move starts on, lands on and ends on.
std::vector<int> path_of(const Move& move) {
  if (move.captured == 0) return {number_of(move.from), number_of(move.to)};
  std::vector<int> path = {number_of(move.from)};
  int at = move.from;
  for (int later = std::popcount(move.captured) - 1; later >= 0; --later) {
    at += 2 * steps[move.turns >> 2 * later & 3];
    path.push_back(number_of(at));
  }
  return path;
}

/// The numbers in `10x19x26`, `10-19` or `10:19!?`. Empty if it is not written like that.
std::vector<int> numbers_in(std::string_view text) {
  text = text.substr(0, text.find_last_not_of("!?*") + 1);
  std::vector<int> numbers;
  for (std::size_t at = 0; at <= text.size();) {
    const std::size_t end = std::min(text.find_first_of("-xX:", at), text.size());
    const std::optional<int> number = detail::parse_integer(text.substr(at, end - at));
    if (!number) return {};
    numbers.push_back(*number);
    at = end + 1;
  }
  return numbers;
}

bool abbreviates(const std::vector<int>& written, const std::vector<int>& path) {
  if (written.size() < 2 || written.front() != path.front() || written.back() != path.back()) {
    return false;
  }
  std::size_t matched = 1;
  for (std::size_t i = 1; i + 1 < path.size() && matched + 1 < written.size(); ++i) {
    if (path[i] == written[matched]) ++matched;
  }
  return matched + 1 == written.size();
}

/// Adds the piece in one cell to a board with Black to move.
Result<void> add_piece(Board& board, const Token& token, Cell cell) {
  const std::string& symbol = token.text;
  if (symbol == ".") return {};
  if (symbol.size() != 1 || std::string_view("bwBW").find(symbol[0]) == std::string_view::npos) {
    return Error{"a square holds '.', b, w, B or W, not " + detail::in_quotes(symbol), token.place};
  }
  const int number = number_at(cell);
  if (number == 0) {
    return Error{"this piece is on a light square; the top left corner is light", token.place};
  }
  const Player owner = detail::to_lower(symbol[0]) == 'b' ? Player::first : Player::second;
  const bool is_king = symbol[0] != detail::to_lower(symbol[0]);
  const Squares square = only(bit_of(number));
  if (!is_king && (square & (owner == Player::first ? bottom_row : top_row)) != 0) {
    return Error{"a " + name_of(owner) + " man on " + std::to_string(number) +
                     " would have been crowned; black moves down from squares 1 to 12",
                 token.place};
  }
  Squares& pieces = owner == Player::first ? board.ours : board.theirs;
  if (std::popcount(pieces) == most_pieces) {
    return Error{name_of(owner) + " has more than 12 pieces", token.place};
  }
  pieces |= square;
  if (is_king) board.kings |= square;
  return {};
}

Result<Player> turn_in(const Setup& setup, const Board& board) {
  if (const auto initial = stated_turn(setup, {"b", "w"}); initial && *initial) return **initial;
  const auto stated = stated_turn(setup, players);
  if (!stated) return stated.error();
  if (*stated) return **stated;
  if (board == Rules::start()) return Player::first;
  return Error{"the board does not tell whose turn it is; add 'turn: black' or 'turn: white'",
               setup.board_place()};
}

}  // namespace

GameInfo info() {
  return {.name = "checkers",
          .summary = "English draughts: captures are forced, and a side with no move has lost",
          .players = players,
          .options = {{"plies-left", "The plies until the game is tied", "400", true}},
          .cells = {.symbols = ".bwBW",
                    .aliases = {{"0-_", '.'}, {"1", 'b'}, {"2", 'w'}},
                    .case_matters = true},
          .coordinates = Coordinates::rows_from_bottom};
}

Board Rules::start() {
  return {.ours = all_squares & (only(bit_of(13)) - 1),
          .theirs = all_squares & ~(only(bit_of(21)) - 1)};
}

std::string Rules::move_name(const Board& /*board*/, const Move& move) {
  std::string name;
  for (const int number : path_of(move)) {
    if (!name.empty()) name += move.captured != 0 ? 'x' : '-';
    name += std::to_string(number);
  }
  return name;
}

Result<Move> Rules::parse_move(const Board& board, std::string_view text) {
  const std::vector<int> written = numbers_in(text);
  std::vector<Move> fitting;
  std::vector<std::string> legal;
  for (const Move& move : legal_moves(board)) {
    const std::vector<int> path = path_of(move);
    if (path == written) return move;
    if (abbreviates(written, path)) fitting.push_back(move);
    legal.push_back(move_name(board, move));
  }
  if (fitting.empty()) {
    Error error = detail::no_such_move(text, legal);
    if (!written.empty() && board.jumpers() != 0) error.message += "; capture is forced";
    return error;
  }
  // Going round a ring one way or the other leaves the same board.
  for (const Move& other : fitting) {
    if (other.captured == fitting[0].captured) continue;
    return Error{detail::in_quotes(text) + " could be " + move_name(board, fitting[0]) + " or " +
                 move_name(board, other)};
  }
  return fitting[0];
}

Result<Board> Rules::read(const Setup& setup) {
  if (const auto size = setup.size(board_size, board_size, board_size); !size) return size.error();
  Board board;
  for (int index = 0; index < board_size.cells(); ++index) {
    const Cell cell = board_size.cell_at(index);
    const auto added = add_piece(board, setup.rows[cell.row.index][cell.column.index], cell);
    if (!added) return added.error();
  }
  if ((board.ours | board.theirs) == 0) {
    return Error{"the board has no pieces", setup.board_place()};
  }
  const Result<Player> turn = turn_in(setup, board);
  if (!turn) return turn.error();
  board.turn = *turn;
  if (*turn == Player::second) std::swap(board.ours, board.theirs);
  return board;
}

Setup Rules::write(const Board& board) {
  Setup setup;
  setup.draw(board_size, [&](Cell cell) { return symbol_at(board, cell); });
  return setup;
}

Picture Rules::picture(const Board& board) {
  const auto tile_at = [&](Cell cell) {
    const int number = number_at(cell);
    if (number == 0) return Tile{.text = " "};
    const char symbol = symbol_at(board, cell);
    Tile tile{.text = std::string(1, symbol), .label = std::to_string(number), .dark = true};
    if (symbol == '.') return tile;
    tile.kind = Tile::Kind::disc;
    tile.owner = detail::to_lower(symbol) == 'b' ? Player::first : Player::second;
    if (symbol != detail::to_lower(symbol)) tile.glyph = "K";
    return tile;
  };
  return {.tiles = Grid<Tile>::generate(board_size, tile_at)};
}

std::vector<Cell> Rules::move_cells(const Board& /*board*/, const Move& move) {
  std::vector<Cell> cells;
  std::ranges::transform(path_of(move), std::back_inserter(cells), cell_of);
  return cells;
}

}  // namespace gamesolve::checkers
