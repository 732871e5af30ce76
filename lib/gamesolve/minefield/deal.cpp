#include "gamesolve/minefield/deal.hpp"

#include "gamesolve/core/random.hpp"
#include "gamesolve/minefield/crossing.hpp"

// Users' seeds depend on every step here, so none may change.
namespace gamesolve::minefield {
namespace {

/// The mines that fit if a route of this length is to be survived.
int room_beside(const Field& field, int route_length) {
  return field.mines.size().cells() - 1 - std::max(route_length - (field.lives - 1), 0);
}

std::vector<Direction> direct_route(const Field& field, Random& random) {
  const Cell goal = field.nearest_goal(field.start);
  const int down = goal.row.index - field.start.row.index;
  const int right = goal.column.index - field.start.column.index;
  std::vector<Direction> steps(std::abs(down), down > 0 ? Direction::down : Direction::up);
  steps.insert(steps.end(), std::abs(right), right > 0 ? Direction::right : Direction::left);
  random.shuffle(steps);
  return steps;
}

/// Mines the first `count` of `squares`, passing over those on the route once it holds as many as
/// the lives allow.
Field lay(Field field, int count, const std::vector<Cell>& squares,
          const std::vector<Direction>& route) {
  Grid<bool> on_route(field.mines.size());
  Cell walker = field.start;
  for (const Direction direction : route) {
    walker = next_to(walker, direction);
    on_route.set(walker, true);
  }
  int spare_lives = field.lives - 1;
  for (const Cell square : squares) {
    if (count == 0) break;
    if (square == field.start || (on_route.at(square) && spare_lives-- <= 0)) continue;
    field.mines.set(square, true);
    --count;
  }
  return field;
}

}  // namespace

int most_mines(const Field& field) {
  return room_beside(field, field.distance_to_goal(field.start));
}

Field deal(Field field, int count, std::uint64_t seed) {
  Random random(seed);
  const Size size = field.mines.size();
  std::vector<Cell> squares(size.cells());
  for (int i = 0; i < size.cells(); ++i) squares[i] = size.cell_at(i);
  random.shuffle(squares);

  // The route to keep open comes from a free deal. Always keeping a direct one open would let
  // the player win by walking straight ahead.
  std::vector<Direction> route = safest_route(lay(field, count, squares, {})).steps;
  if (count > room_beside(field, static_cast<int>(route.size()))) {
    route = direct_route(field, random);
  }
  return lay(std::move(field), count, squares, route);
}

}  // namespace gamesolve::minefield
