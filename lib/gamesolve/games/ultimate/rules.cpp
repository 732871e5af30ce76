#include "gamesolve/games/ultimate/rules.hpp"

#include <set>

#include "gamesolve/games/placement.hpp"

namespace gamesolve::ultimate {
namespace {

using State = Rules::State;
constexpr Size grid{9, 9};
constexpr Coordinates coordinates = Coordinates::rows_from_bottom;

bool has(int set, int member) {
  return (set >> member & 1) != 0;
}

Cell cell_of(int move) {
  const int board = move / 9;
  return {Row{board / 3 * 3 + move % 9 / 3}, Column{board % 3 * 3 + move % 3}};
}

int move_at(Cell cell) {
  const auto [row, column] = cell;
  return 9 * (row.index / 3 * 3 + column.index / 3) + row.index % 3 * 3 + column.index % 3;
}

std::string board_name(int board) {
  constexpr std::array names = {"top left", "top",         "top right", "left",        "centre",
                                "right",    "bottom left", "bottom",    "bottom right"};
  return std::string("the ") + names[board] + " board";
}

Place place_of(const Setup& setup, int move) {
  const Cell cell = cell_of(move);
  return setup.rows[cell.row.index][cell.column.index].place;
}

/// Whether a line, if there is one, could have been made by the last stone of the set.
bool stops_at_line(Nine set) {
  for (int last = 0; last < 9; ++last) {
    if (!has_line[set & ~(1 << last)]) return true;
  }
  return false;
}

/// Whether a stone of the side that just moved could be the last one played.
bool may_be_last(const State& state, int board, int cell) {
  const int mover = state.side ^ 1;
  if (!has(state.stones(board, mover), cell) || has(state.won[state.side], board) ||
      has_line[state.stones(board, mover) & ~(1 << cell)] ||
      has_line[state.won[mover] & ~(1 << board)]) {
    return false;
  }
  // Each earlier stone that sent the other side to a board that is still open was answered there.
  for (int target = 0; target < 9; ++target) {
    for (int side = 0; side < 2 && !has(state.closed, target); ++side) {
      int sent = side == mover && target == cell ? -1 : 0;
      for (int from = 0; from < 9; ++from) sent += int{has(state.stones(from, side), target)};
      if (sent > std::popcount(state.stones(target, side ^ 1))) return false;
    }
  }
  return true;
}

/// The boards to play in: those that are `marked`, or else the only ones that the stones allow.
Result<Nine> read_playable(const Setup& setup, const State& state, Nine marked) {
  std::set<Nine> possible;
  if (state.words == State().words) possible.insert(all_nine);
  for (int move = 0; move < 81; ++move) {
    if (may_be_last(state, move / 9, move % 9)) possible.insert(state.playable_after(move % 9));
  }
  if (possible.empty()) {
    return Error{
        "no game leads here: whichever stone came last, one was not played in the board "
        "that it was sent to, or came after the end",
        setup.board_place()};
  }
  if (marked == 0 && possible.size() == 1) return *possible.begin();
  if (possible.contains(marked)) return marked;
  std::string choices;
  for (const Nine boards : possible) {
    choices += choices.empty() ? "" : ", or ";
    choices += std::has_single_bit(boards) ? board_name(std::countr_zero(boards))
               : boards != 0               ? "every open board"
                                           : "no board, as the game is over";
  }
  if (marked == 0) {
    return Error{"the stones do not show where the next move goes: put * in " + choices,
                 setup.board_place()};
  }
  return Error{"no last move fits these marks: * belongs in " + choices,
               place_of(setup, 9 * std::countr_zero(marked))};
}

}  // namespace

std::string Rules::move_name(const State& /*state*/, Move move) const {
  return detail::cell_name(cell_of(move), grid, coordinates);
}

Result<Rules::Move> Rules::parse_move(const State& state, std::string_view text) const {
  const Result<Cell> cell = detail::parse_cell(text, grid, coordinates);
  if (!cell) return cell.error();
  const auto move = static_cast<Move>(move_at(*cell));
  const int board = move / 9;
  if (has(state.taken(board), move % 9)) return Error{move_name(state, move) + " is already taken"};
  if (has(state.playable, board)) return move;
  return Error{move_name(state, move) + " is in " + board_name(board) +
               (has(state.closed, board) ? ", which is won"
                                         : ", but this move must be in " +
                                               board_name(std::countr_zero(Nine{state.playable})))};
}

Setup Rules::write(const State& state) const {
  const bool has_begun = state.words != start().words;
  Setup setup;
  setup.draw(grid, [&](Cell cell) {
    const int move = move_at(cell);
    if (has(state.stones(move / 9, 0), move % 9)) return 'X';
    if (has(state.stones(move / 9, 1), move % 9)) return 'O';
    return has_begun && has(state.playable, move / 9) ? '*' : '.';
  });
  return setup;
}

Picture Rules::picture(const State& state) const {
  Picture drawn = picture_of(write(state), {});
  for (int i = 0; i < grid.cells(); ++i) {
    const Tile& tile = drawn.tiles.at(grid.cell_at(i));
    drawn.tiles.set(grid.cell_at(i), {.kind = tile.owner ? Tile::Kind::glyph : Tile::Kind::empty,
                                      .text = tile.text,
                                      .owner = tile.owner});
  }
  drawn.blocks = Grid<Block>::generate({3, 3}, [&](Cell cell) {
    const int board = 3 * cell.row.index + cell.column.index;
    if (has(state.won[0], board)) return Block{Player::first, "X"};
    if (has(state.won[1], board)) return Block{Player::second, "O"};
    return Block{.active = has(state.playable, board)};
  });
  return drawn;
}

std::vector<Cell> Rules::move_cells(const State& /*state*/, Move move) const {
  return {cell_of(move)};
}

Result<State> Rules::read(const Setup& setup) const {
  if (const Result<Size> size = setup.size(grid, grid, grid); !size) return size.error();
  State state;
  Nine marked = 0;
  std::array<int, 2> counts{};
  for (int move = 0; move < 81; ++move) {
    const std::string& text = setup.rows[cell_of(move).row.index][cell_of(move).column.index].text;
    if (text == "*") marked |= 1 << move / 9;
    if (text != "X" && text != "O") continue;
    state.put(move / 9, move % 9, text == "O");
    ++counts[text == "O"];
  }
  const Result<Player> turn = detail::turn_by_stones(setup, counts[0], counts[1]);
  if (!turn) return turn.error();
  state.side = *turn == Player::second;
  for (int board = 0; board < 9; ++board) {
    if (has(state.won[0] & state.won[1], board) || !stops_at_line(state.stones(board, 0)) ||
        !stops_at_line(state.stones(board, 1))) {
      return Error{"play went on in " + board_name(board) + " after it was won",
                   place_of(setup, 9 * board)};
    }
  }
  if (has_line[state.won[state.side]]) {
    return Error{
        detail::x_or_o(*turn) + " has three boards in a line, but a move was made after it",
        setup.board_place()};
  }
  const Result<Nine> playable = read_playable(setup, state, marked);
  if (!playable) return playable.error();
  state.playable = *playable;
  return state;
}

}  // namespace gamesolve::ultimate
