#include "gamesolve/games/mnk/gomoku/rules.hpp"

#include <algorithm>

namespace gamesolve::gomoku {

Rules::Rules(Size size, int k, Rule rule)
    : Freestyle(size, k),
      rule_(rule),
      empty_boards_(std::make_shared<const std::array<Board, 2>>(
          std::array{Board(size, rule, Stone::black), Board(size, rule, Stone::white)})) {}

Result<Rules> Rules::create(const Setup& setup) {
  const Result<Size> size = setup.size({15, 15}, {1, 1}, {most_rows, most_rows});
  if (!size) return size.error();
  const Result<int> k = setup.number("k", 5, 1, most_rows);
  if (!k) return k.error();
  const Rule rule = setup.option("rule")->text == "renju" ? Rule::renju : Rule::standard;
  if (rule == Rule::renju && *k != 5)
    return Error{"renju is five in a row, so k cannot be " + std::to_string(*k),
                 setup.option("k")->place};
  return Rules(*size, *k, rule);
}

Options Rules::options() const {
  return {{"size", {to_string(size())}},
          {"k", {std::to_string(k())}},
          {"rule", {rule_ == Rule::renju ? "renju" : "standard"}}};
}

Board Rules::board_of(const State& state, Player attacking) const {
  Board board = (*empty_boards_)[static_cast<int>(attacking)];
  const Side mover = turn(state) == attacking ? attacker : defender;
  for (const int cell : state.own) board.play(mover, point_of(cell));
  for (const int cell : state.other) board.play(other(mover), point_of(cell));
  return board;
}

MoveList<mnk::Rules<7>> Rules::legal_moves(const State& state) const {
  if (!has_fouls(state)) return Freestyle::legal_moves(state);
  Board board = board_of(state, Player::first);
  MoveList<Freestyle> moves;
  board.empty_points().for_each([&](Point point) {
    if (!board.is_forbidden(attacker, point)) moves.push_back(move_of(point));
  });
  return moves;
}

bool Rules::is_stuck(const State& state) const {
  // A foul takes four black stones on a point's lines, and a stone is on those of 32 points.
  const Cells empty = empty_cells(state);
  if (!has_fouls(state) || empty.empty() || empty.size() > 8 * state.own.size()) return false;
  Mailbox board = mailbox_of(*this, state);
  for (const int cell : empty) {
    if (foul_at(board, point_of(cell)) == Foul::none) return false;
  }
  return true;
}

Rules::State Rules::play(const State& state, Move move) const {
  State next{state.other, state.own.with(move), completes_line(state.own, move, turn(state))};
  next.lost = next.lost || is_stuck(next);
  return next;
}

Result<Rules::Move> Rules::parse_move(const State& state, std::string_view text) const {
  const Result<Move> move = Freestyle::parse_move(state, text);
  if (!move || !has_fouls(state)) return move;
  Mailbox board = mailbox_of(*this, state);
  const Foul foul = foul_at(board, point_of(*move));
  if (foul == Foul::none) return move;
  return Error{move_name(state, *move) + " is forbidden to X in renju: it makes " +
               (foul == Foul::overline      ? "an overline"
                : foul == Foul::double_four ? "a double four"
                                            : "a double three")};
}

Result<Rules::State> Rules::read(const Setup& setup) const {
  // Under rules that nobody can win by, only the counts and the turn are checked.
  Result<State> state = Freestyle(size(), most_rows + 1).read(setup);
  if (!state) return state;
  const Player mover = turn(*state);
  const Cells winning = stones_in_lines(state->other, opponent(mover));
  bool ends_at_once = winning.empty();
  for (const int last : winning)
    ends_at_once =
        ends_at_once || stones_in_lines(state->other.without(last), opponent(mover)).empty();
  if (!ends_at_once || !stones_in_lines(state->own, mover).empty())
    return Error{"play went on after a winning line was made", setup.board_place()};

  // Only the stone that makes Black's five may make an overline too.
  const bool has_black_won = mover == Player::second && !winning.empty();
  const Cells& black = mover == Player::first ? state->own : state->other;
  for (const int cell : rule_ == Rule::renju && !has_black_won ? black : Cells{}) {
    if (!completes_line(black, cell, Player::second)) continue;
    return Error{"X has an overline, which renju forbids",
                 setup.rows[cell / size().columns][cell % size().columns].place};
  }
  state->lost = !winning.empty() || is_stuck(*state);
  return state;
}

std::unique_ptr<detail::ZoneRules> Rules::zone_rules(const State& state) const {
  return k() == 5 ? make_zone_rules(size(), rule_, mailbox_of(*this, state)) : nullptr;
}

bool Rules::completes_line(const Cells& stones, int cell, Player side) const {
  return std::ranges::any_of(mnk::directions, [&](const std::array<int, 2>& way) {
    const int length = run(stones, cell, way);
    return length == k() || (length > k() && !needs_exactly_five(rule_, stone_of(side)));
  });
}

Rules::Cells Rules::stones_in_lines(const Cells& stones, Player side) const {
  Cells found;
  for (const int cell : stones) {
    if (completes_line(stones, cell, side)) found |= Cells::of(cell);
  }
  return found;
}

}  // namespace gamesolve::gomoku
