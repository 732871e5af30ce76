#include "gamesolve/games/mnk/gomoku/renju.hpp"

#include <algorithm>
#include <optional>

namespace gamesolve::gomoku {
namespace {

/// The empty point at one end of the black row through `point`.
std::optional<Point> end_of_row(const Mailbox& board, Point point, int step) {
  while (board[point] == Stone::black) point += step;
  return board[point] == Stone::none ? std::optional(point) : std::nullopt;
}

/// How many ends of the black row through `point` would make exactly five of it.
int completions(const Mailbox& board, Point point, int step) {
  int count = 0;
  for (const int way : {step, -step}) {
    const std::optional<Point> end = end_of_row(board, point, way);
    count += int{end && board.run(*end, step, Stone::black) == 5};
  }
  return count;
}

/// A straight four is one four, but `X.XXX.X` is two.
int fours_on(const Mailbox& board, Point point, int step) {
  const int ways = completions(board, point, step);
  return ways == 2 && board.run(point, step, Stone::black) == 4 ? 1 : ways;
}

/// Whether some point that is `usable` makes a straight four of the row through `point`.
template <class Usable>
bool is_three(Mailbox& board, Point point, int step, Usable usable) {
  return std::ranges::any_of(std::array{step, -step}, [&](int way) {
    const std::optional<Point> end = end_of_row(board, point, way);
    if (!end || board.run(*end, step, Stone::black) != 4) return false;
    board[*end] = Stone::black;
    const bool is_straight = completions(board, *end, step) == 2;
    board[*end] = Stone::none;
    return is_straight && usable(*end);
  });
}

void add_lines_through(const Mailbox& board, Point centre, std::vector<Point>& points) {
  for (const int step : steps) {
    for (int distance = -horizon; distance <= horizon; ++distance) {
      const Point point = centre + distance * step;
      if (board[point] != Stone::wall) points.push_back(point);
    }
  }
}

/// With the stone on the board.
Foul foul_of_stone(Mailbox& board, Point point, std::vector<Point>* grounds) {
  const auto note = [&](Point centre) {
    if (grounds != nullptr) add_lines_through(board, centre, *grounds);
  };
  int longest = 0;
  int fours = 0;
  int threes = 0;
  for (const int step : steps) {
    longest = std::max(longest, board.run(point, step, Stone::black));
    fours += fours_on(board, point, step);
    threes += int{is_three(board, point, step, [](Point /*end*/) { return true; })};
  }
  if (longest <= 5 && fours < 2 && threes < 2) return Foul::none;
  note(point);
  if (longest > 5) return Foul::overline;
  if (fours >= 2) return Foul::double_four;

  // A three is false if its straight four would be forbidden too, or would be a five instead.
  const auto is_allowed = [&](Point end) {
    note(end);
    return !makes_five(board, end, Stone::black, Rule::renju) &&
           foul_at(board, end, grounds) == Foul::none;
  };
  const auto is_true = [&](int step) { return is_three(board, point, step, is_allowed); };
  return std::ranges::count_if(steps, is_true) >= 2 ? Foul::double_three : Foul::none;
}

}  // namespace

Foul foul_at(Mailbox& board, Point point, std::vector<Point>* grounds) {
  if (makes_five(board, point, Stone::black, Rule::renju)) return Foul::none;
  board[point] = Stone::black;
  const Foul foul = foul_of_stone(board, point, grounds);
  board[point] = Stone::none;
  return foul;
}

}  // namespace gamesolve::gomoku
