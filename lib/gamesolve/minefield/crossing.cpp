#include "gamesolve/minefield/crossing.hpp"

#include <deque>
#include <limits>
#include <queue>

// Only routes that visit no square twice are considered: cutting a loop out makes a route shorter
// and sets off no more mines. So neither search has to remember which mines are spent.
namespace gamesolve::minefield {
namespace {

constexpr int unreached = std::numeric_limits<int>::max();

Direction reversed(Direction direction) {
  constexpr std::array opposites = {Direction::down, Direction::up, Direction::right,
                                    Direction::left};
  return opposites[static_cast<int>(direction)];
}

/// The safest way on from a square.
struct Outlook {
  int mines = unreached;
  Direction direction = Direction::up;
};

/// Spreads out from the goal, clear squares before mined ones.
Grid<Outlook> outlooks(const Field& field) {
  const Size size = field.mines.size();
  Grid<Outlook> best(size);
  std::deque<Cell> frontier;
  for (int i = 0; i < size.cells(); ++i) {
    if (field.distance_to_goal(size.cell_at(i)) > 0) continue;
    best.set(size.cell_at(i), {.mines = 0});
    frontier.push_back(size.cell_at(i));
  }
  std::vector<Cell> mined;
  for (int mines = 0; !frontier.empty(); ++mines) {
    for (; !frontier.empty(); frontier.pop_front()) {
      const Cell square = frontier.front();
      // Stepping on a mine costs one more, so it spreads in the next round.
      if (field.mines.at(square) && best.at(square).mines == mines) {
        mined.push_back(square);
        continue;
      }
      for (const Direction direction : directions) {
        const Cell from = next_to(square, reversed(direction));
        if (!size.contains(from) || best.at(from).mines != unreached) continue;
        best.set(from, {mines, direction});
        frontier.push_back(from);
      }
    }
    frontier.assign(mined.begin(), mined.end());
    mined.clear();
  }
  return best;
}

Route follow(const Field& field, const Grid<Outlook>& best) {
  Route route{.mines = best.at(field.start).mines};
  for (Cell square = field.start; field.distance_to_goal(square) > 0;) {
    route.steps.push_back(best.at(square).direction);
    square = next_to(square, route.steps.back());
  }
  return route;
}

/// The last step of a route from the start.
struct Link {
  int previous = -1;
  Direction direction = Direction::up;
};

/// A route that waits to be extended. The order is total, so every platform finds the same one.
struct Candidate {
  int least_length = 0;  ///< of any crossing that begins so
  int mines = 0;
  int distance_left = 0;
  Cell end;
  int previous = -1;
  Direction direction = Direction::up;

  auto operator<=>(const Candidate&) const = default;
};

Route trace(const std::deque<Link>& links, int mines) {
  Route route{.mines = mines};
  for (Link link = links.back(); link.previous >= 0; link = links[link.previous]) {
    route.steps.push_back(link.direction);
  }
  std::ranges::reverse(route.steps);
  return route;
}

}  // namespace

Route safest_route(const Field& field) {
  return follow(field, outlooks(field));
}

// A* over (square, mines set off).
Crossing shortest_crossing(const Field& field, const Limits& limits, std::size_t memory) {
  const Grid<Outlook> ahead = outlooks(field);
  Crossing crossing{.route = follow(field, ahead)};
  crossing.lives_needed = crossing.route.mines + 1;
  crossing.possible = field.lives >= crossing.lives_needed;
  if (!crossing.possible) return crossing;

  const Size size = field.mines.size();
  Grid<int> fewest_mines(size, unreached);
  std::deque<Link> links;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> waiting;
  const int distance = field.distance_to_goal(field.start);
  waiting.push({distance, 0, distance, field.start});
  for (;;) {
    const Candidate route = waiting.top();
    waiting.pop();
    // Routes to one square come shortest first, so a later one matters only if it is safer.
    if (route.mines >= fewest_mines.at(route.end)) continue;
    fewest_mines.set(route.end, route.mines);
    links.push_back({route.previous, route.direction});
    crossing.nodes = links.size();
    if (route.distance_left == 0) {
      crossing.route = trace(links, route.mines);
      return crossing;
    }
    const std::size_t bytes = links.size() * sizeof(Link) + 2 * waiting.size() * sizeof(Candidate);
    if (links.size() % 4096 == 0 && (bytes > memory || limits.reached(links.size()))) {
      crossing.exact = false;
      return crossing;
    }
    const int length = route.least_length - route.distance_left + 1;
    for (const Direction direction : directions) {
      const Cell next = next_to(route.end, direction);
      if (!size.contains(next)) continue;
      const int mines = route.mines + int{field.mines.at(next)};
      // Even the safest way on from there would take the last life.
      if (mines + ahead.at(next).mines >= field.lives) continue;
      if (mines >= fewest_mines.at(next)) continue;
      const int left = field.distance_to_goal(next);
      waiting.push(
          {length + left, mines, left, next, static_cast<int>(links.size()) - 1, direction});
    }
  }
}

}  // namespace gamesolve::minefield
