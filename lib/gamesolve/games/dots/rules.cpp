#include "gamesolve/games/dots/rules.hpp"

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/games/placement.hpp"

namespace gamesolve::dots {
namespace {

constexpr Coordinates coordinates = Coordinates::rows_from_bottom;
constexpr int longest_side = 12;  // its columns end at y

Size grid_of(Size boxes) {
  return {2 * boxes.columns + 1, 2 * boxes.rows + 1};
}

bool is_edge(Cell cell) {
  return (cell.row.index + cell.column.index) % 2 == 1;
}

bool is_box(Cell cell) {
  return cell.row.index % 2 == 1 && cell.column.index % 2 == 1;
}

/// What an edge or a dot is drawn with.
char stroke_at(Cell cell) {
  return !is_edge(cell) ? '+' : cell.row.index % 2 == 0 ? '-' : '|';
}

Result<Size> boxes_on_board(const Setup& setup) {
  const Result<Size> grid = Setup{.rows = setup.rows}.size({}, {3, 3}, {99, 99});
  if (!grid) return grid;
  if (grid->columns % 2 == 0 || grid->rows % 2 == 0) {
    return Error{"the board is " + to_string(*grid) +
                     " cells, but both must be odd: each dot, edge and box is a cell",
                 setup.board_place()};
  }
  return Size{grid->columns / 2, grid->rows / 2};
}

}  // namespace

Result<Rules> Rules::create(const Setup& setup) {
  const Token* stated = setup.option("size");
  const Result<Size> drawn = setup.rows.empty() ? Size{3, 3} : boxes_on_board(setup);
  if (!drawn) return drawn.error();
  const Result<Size> size = stated != nullptr ? parse_size(*stated) : drawn;
  if (!size) return size.error();
  const Place place = stated != nullptr ? stated->place : setup.board_place();
  if (!setup.rows.empty() && *size != *drawn) {
    return Error{"size is " + to_string(*size) + ", but the board has " + to_string(*drawn) +
                     " boxes (columns x rows)",
                 place.line > 0 ? place : setup.board_place()};
  }
  if (std::min(size->columns, size->rows) < 1 ||
      std::max(size->columns, size->rows) > longest_side ||
      grid_of(*size).cells() / 2 > max_edges) {
    return Error{"the board is " + to_string(*size) +
                     " boxes, but must have 1 to 12 a side and at most 64 edges, as 5x5 does",
                 place};
  }
  return Rules(*size);
}

Rules::Rules(Size size) : size_(size), grid_(grid_of(size)) {
  for (int edge = 0; edge < grid_.cells() / 2; ++edge) {
    all_edges_ |= std::uint64_t{1} << edge;
    int found = 0;
    for (const Cell near : grid_.neighbours(grid_.cell_at(2 * edge + 1))) {
      if (is_box(near)) beside_[edge][found++] = box_at(near);
    }
  }
}

Rules::Box Rules::box_at(Cell cell) const {
  Box box{.bit = 1U << size_.index_of({Row{cell.row.index / 2}, Column{cell.column.index / 2}})};
  for (const Cell near : grid_.neighbours(cell)) {
    if (is_edge(near)) box.edges |= std::uint64_t{1} << grid_.index_of(near) / 2;
  }
  return box;
}

std::string Rules::move_name(const State& /*state*/, Move edge) const {
  return detail::cell_name(grid_.cell_at(2 * edge + 1), grid_, coordinates);
}

Result<Rules::Move> Rules::parse_move(const State& state, std::string_view text) const {
  const Result<Cell> cell = detail::parse_cell(text, grid_, coordinates);
  if (!cell) return cell.error();
  const std::string name = detail::cell_name(*cell, grid_, coordinates);
  if (!is_edge(*cell))
    return Error{name + (is_box(*cell) ? " is a box" : " is a dot") + ", not an edge"};
  const auto edge = static_cast<Move>(grid_.index_of(*cell) / 2);
  if ((state.edges >> edge & 1) != 0) return Error{name + " is already drawn"};
  return edge;
}

Setup Rules::write(const State& state) const {
  Setup setup;
  setup.draw(grid_, [&](Cell cell) {
    if (is_box(cell)) {
      const std::uint32_t bit = box_at(cell).bit;
      return (state.boxes[0] & bit) != 0 ? 'X' : (state.boxes[1] & bit) != 0 ? 'O' : '.';
    }
    const bool is_drawn = !is_edge(cell) || (state.edges >> grid_.index_of(cell) / 2 & 1) != 0;
    return is_drawn ? stroke_at(cell) : '.';
  });
  return setup;
}

Result<Rules::State> Rules::read(const Setup& setup) const {
  const auto token_at = [&](Cell cell) -> const Token& {
    return setup.rows[cell.row.index][cell.column.index];
  };
  const auto refusal = [&](Cell cell, const std::string& reason) {
    return Error{detail::cell_name(cell, grid_, coordinates) + reason, token_at(cell).place};
  };
  State state;
  for (int i = 0; i < grid_.cells(); ++i) {
    const Cell cell = grid_.cell_at(i);
    const char symbol = token_at(cell).text[0];
    if (is_box(cell)) {
      if (symbol == 'X' || symbol == 'O') {
        state.boxes[symbol == 'O'] |= box_at(cell).bit;
      } else if (symbol != '.') {
        return refusal(cell, " is a box: write X, O or .");
      }
    } else if (!is_edge(cell)) {
      if (symbol != '+') return refusal(cell, " is a dot: write +");
    } else if (symbol == stroke_at(cell)) {
      state.edges |= std::uint64_t{1} << i / 2;
    } else if (symbol != '.') {
      return refusal(cell, std::string(" is an edge: write ") + stroke_at(cell) + " or .");
    }
  }
  for (int i = 0; i < grid_.cells(); ++i) {
    const Cell cell = grid_.cell_at(i);
    if (!is_box(cell)) continue;
    const bool is_closed = (box_at(cell).edges & ~state.edges) == 0;
    if (is_closed == (token_at(cell).text != ".")) continue;
    return refusal(cell, is_closed ? " has four edges, so X or O must own it"
                                   : " has an owner, but not all four edges");
  }
  const Result<Player> turn = read_turn(setup, state);
  if (!turn) return turn.error();
  state.turn = *turn;
  return state;
}

// Every edge passes the turn but those that close a box. So the counts give the turn, unless one
// edge may have closed two.
Result<Player> Rules::read_turn(const Setup& setup, const State& state) const {
  const auto stated = stated_turn(setup);
  if (!stated) return stated.error();
  const bool may_have_closed_two = std::ranges::any_of(beside_, [&](const auto& pair) {
    return std::ranges::any_of(state.boxes, [&](std::uint32_t owned) {
      return (owned & pair[0].bit) != 0 && (owned & pair[1].bit) != 0;
    });
  });
  if (may_have_closed_two && !*stated)
    return Error{"this board does not show whose turn it is: give `turn`", setup.board_place()};
  const int edges = std::popcount(state.edges);
  const int boxes = std::popcount(state.boxes[0] | state.boxes[1]);
  const Player counted = (edges - boxes) % 2 == 0 ? Player::first : Player::second;
  const Player turn = stated->value_or(counted);
  if (!may_have_closed_two && turn != counted) {
    return Error{"X moves first, so after " + detail::counted(edges, "edge") + " and " +
                     detail::counted(boxes, "box") + " it is " + detail::x_or_o(counted) +
                     "'s turn",
                 setup.turn->place};
  }
  if (state.edges == all_edges_ && state.boxes[turn == Player::second] == 0) {
    return Error{detail::x_or_o(turn) + " drew the last edge, so must own a box",
                 setup.board_place()};
  }
  return turn;
}

}  // namespace gamesolve::dots
