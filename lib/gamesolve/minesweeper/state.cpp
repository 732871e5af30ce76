#include "gamesolve/minesweeper/state.hpp"

#include "gamesolve/core/ascii.hpp"

namespace gamesolve::minesweeper {
namespace {

using gamesolve::detail::counted;

template <class T>
int count_round(const Grid<T>& grid, Cell cell, T value) {
  int count = 0;
  for (const Cell near : grid.size().neighbours(cell)) count += grid.at(near) == value;
  return count;
}

}  // namespace

std::string name_of(Move move) {
  return (move.kind == Move::Kind::flag ? "!" : "") + name_of(move.cell);
}

Result<Move> parse_move(std::string_view name, Size size) {
  const bool flag = name.starts_with('!');
  const Result<Cell> cell = parse_cell(name.substr(flag ? 1 : 0), size);
  if (!cell) return cell.error();
  return Move{flag ? Move::Kind::flag : Move::Kind::uncover, *cell};
}

Result<State> State::start(const Deal& deal) {
  if (const Result<void> fits = check(deal); !fits) return fits.error();
  State state;
  state.deal_ = deal;
  state.view_ = {Grid<Face>(deal.size, Face::covered), deal.mines, deal.promise()};
  state.first_faces_ = std::make_shared<const Grid<Face>>(state.view_.faces);
  state.safe_left_ = deal.size.cells() - deal.mines;
  return state;
}

Result<State> State::start(const Grid<bool>& mines, const Grid<Face>& faces) {
  if (mines.size() != faces.size()) return Error{"the mines and the board differ in size"};
  State state;
  state.view_.faces = faces;
  state.first_faces_ = std::make_shared<const Grid<Face>>(faces);
  state.mines_ = std::make_shared<const Grid<bool>>(mines);
  for (int i = 0; i < faces.size().cells(); ++i) {
    const Cell cell = faces.size().cell_at(i);
    const Face face = faces.at(cell);
    state.view_.mines += mines.at(cell);
    state.flags_ += face == Face::flag;
    if (!is_number(face)) {
      state.safe_left_ += !mines.at(cell);
    } else if (mines.at(cell)) {
      return Error{name_of(cell) + " shows a number, but holds a mine", place_of(cell)};
    } else if (const int near = count_round(mines, cell, true); near != static_cast<int>(face)) {
      return Error{name_of(cell) + " shows " + std::to_string(static_cast<int>(face)) +
                       ", but touches " + counted(near, "mine"),
                   place_of(cell)};
    }
  }
  if (state.mines_left() < 0) return Error{"there are more flags than mines"};
  return state;
}

Status State::status() const {
  if (exploded_) return Status::lost;
  return safe_left_ == 0 ? Status::won : Status::active;
}

Result<State> State::after(Move move) const& {
  return State(*this).after(move);
}

Result<State> State::after(Move move) && {
  if (const Result<void> allowed = allows(move); !allowed) return allowed.error();
  if (move.kind == Move::Kind::flag) {
    const bool planting = face(move.cell) == Face::covered;
    view_.faces.set(move.cell, planting ? Face::flag : Face::covered);
    flags_ += planting ? 1 : -1;
  } else if (const Result<void> done = uncover(move.cell); !done) {
    return done.error();
  }
  history_.push_back(move);
  return std::move(*this);
}

Result<void> State::allows(Move move) const {
  if (!size().contains(move.cell)) return Error{"that cell is off the board"};
  if (status() != Status::active) return Error{"the game is over"};
  const Face shown = face(move.cell);
  if (move.kind == Move::Kind::uncover) {
    if (shown == Face::flag) return Error{name_of(move.cell) + " has a flag on it"};
    return is_number(shown) ? allows_chord(move.cell) : Result<void>{};
  }
  if (is_number(shown)) return Error{name_of(move.cell) + " is uncovered, so it takes no flag"};
  if (shown == Face::covered && mines_left() == 0) {
    return Error{"there are as many flags as mines already"};
  }
  return {};
}

Result<void> State::allows_chord(Cell number) const {
  if (count_round(view_.faces, number, Face::covered) == 0) {
    return Error{"there is nothing to uncover round " + name_of(number)};
  }
  const int shown = static_cast<int>(face(number));
  if (const int flags = count_round(view_.faces, number, Face::flag); flags != shown) {
    return Error{name_of(number) + " shows " + std::to_string(shown) + ", but touches " +
                 counted(flags, "flag")};
  }
  return {};
}

Result<void> State::uncover(Cell cell) {
  if (mines_ == nullptr) {
    Result<Grid<bool>> laid = lay_mines(*deal_, cell);
    if (!laid) return laid.error();
    mines_ = std::make_shared<const Grid<bool>>(*std::move(laid));
    view_.first_click.reset();
  }
  if (is_number(face(cell))) {
    for (const Cell near : size().neighbours(cell)) flood(near);
  } else {
    flood(cell);
  }
  return {};
}

void State::flood(Cell cell) {
  std::vector<Cell> zeros;
  const auto open = [&](Cell next) {
    if (face(next) != Face::covered) return;
    if (has_mine(next)) {
      if (!exploded_) exploded_ = next;
      return;
    }
    const int shown = count_round(*mines_, next, true);
    view_.faces.set(next, static_cast<Face>(shown));
    --safe_left_;
    if (shown == 0) zeros.push_back(next);
  };
  for (open(cell); !zeros.empty();) {
    const Cell zero = zeros.back();
    zeros.pop_back();
    for (const Cell near : size().neighbours(zero)) open(near);
  }
}

}  // namespace gamesolve::minesweeper
