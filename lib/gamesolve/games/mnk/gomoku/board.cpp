#include "gamesolve/games/mnk/gomoku/board.hpp"

#include <algorithm>

#include "gamesolve/games/mnk/gomoku/symmetry.hpp"

namespace gamesolve::gomoku {

Board::Board(Size size, Rule rule, Stone attacking)
    : size_(size),
      rule_(rule),
      colours_{attacking, attacking == Stone::black ? Stone::white : Stone::black},
      mailbox_(size) {
  for (int cell = 0; cell < size.cells(); ++cell) all_.add(point_at(size.cell_at(cell)));
  for (const Side side : {attacker, defender}) {
    open_[side].points = all_;
    is_exact_[side] = needs_exactly_five(rule, colours_[side]);
    has_fouls_[side] = rule == Rule::renju && colours_[side] == Stone::black;
  }
  const auto arm = [&](Point point, int step) {
    int length = 0;
    while (length < 4 && mailbox_[point + (length + 1) * step] == Stone::none) ++length;
    return empty_arm[length];
  };
  all_.for_each([&](Point point) {
    for (int line = 0; line < 4; ++line)
      patterns_[point][line] = pattern_of(arm(point, -steps[line]), arm(point, steps[line]));
  });
}

bool Board::holds(std::span<const Placed> placed) const {
  return std::ssize(placed) == placed_.size() && std::ranges::all_of(placed, [&](Placed stone) {
           return mailbox_[stone / 2] == colours_[stone % 2];
         });
}

Fives Board::fives(Side side) const {
  Fives found;
  const Windows near = windows<1>(side);
  if (!near.has_four) return found;
  (near.points[0] & empty_points()).for_each([&](Point point) {
    if (makes_five(mailbox_, point, colours_[side], rule_)) found.add(point);
  });
  return found;
}

bool Board::makes_five_after(Side side, Point first, Point five) {
  mailbox_[first] = colours_[side];
  const bool wins = makes_five(mailbox_, five, colours_[side], rule_);
  mailbox_[first] = Stone::none;
  return wins;
}

Zone Board::danger() const {
  const Windows found = windows<3>(defender);
  // Without one of its stones an overline may be a five, and a black point may be forbidden.
  return {found.points, rule_ != Rule::renju && !found.has_four};
}

void Board::add_grounds(Side side, Point point, Zone& zone) {
  if (!has_fouls_[side] || !may_foul(side, point)) return;
  std::vector<Point> grounds;
  foul_at(mailbox_, point, &grounds);
  for (const Point ground : grounds) zone.add(ground);
}

Zone Board::zone_of(const Fives& fives) {
  Zone zone = danger();
  zone.add(fives.points[0]);
  if (is_forbidden(defender, fives.points[0])) {
    add_grounds(defender, fives.points[0], zone);
  } else {
    zone.add(fives.points[1]);
  }
  return zone;
}

Point Board::least_image(Point point) const {
  Point least = point;
  for (int symmetry = 1; symmetry < symmetry_count(size_); ++symmetry) {
    const auto is_kept = [&](Placed stone) {
      return mailbox_[image_of(stone / 2, symmetry, size_)] == colours_[stone % 2];
    };
    if (std::ranges::all_of(placed_, is_kept))
      least = std::min(least, image_of(point, symmetry, size_));
  }
  return least;
}

}  // namespace gamesolve::gomoku
