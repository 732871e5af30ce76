#include "gamesolve/games/mnk/gomoku/four_chains.hpp"

#include <algorithm>
#include <utility>

namespace gamesolve::gomoku {

bool FourChains::find(Zone* zone) {
  zone_ = zone;
  Points fours;
  (board_.windows<1>(side_).points[0] & board_.empty_points()).for_each([&](Point point) {
    fours.push_back(point);
  });
  return search(fours, 1);
}

bool FourChains::find_thoroughly(Zone* zone) {
  if (find(zone)) return true;
  is_thorough_ = true;
  budget_ = 256;
  return find(zone);
}

bool FourChains::search(const Points& fours, int depth) {
  FixedList<Forcing, Points::capacity> forcing;
  for (const Point four : fours) {
    const Fives fives = board_.fives_after(side_, four);
    if (fives.count == 0 || board_.is_forbidden(side_, four)) continue;
    bool wins = fives.count > 1;
    if (wins || board_.has_fouls(other(side_))) {
      board_.play(side_, four);
      wins = board_.is_unstoppable(fives, other(side_));
      if (wins && zone_ != nullptr) *zone_ = board_.zone_of(fives);
      board_.undo();
    }
    if (wins) {
      if (zone_ != nullptr) board_.add_attack(four, *zone_);
      line_.push_back(four);
      return true;
    }
    forcing.push_back({four, fives.points[0]});
  }
  if (depth == longest) return false;
  for (const Forcing* first = forcing.begin(); first != forcing.end(); ++first) {
    if (follow({first, std::as_const(forcing).end()}, depth)) return true;
  }
  return false;
}

/// Plays the first of the `moves`. Those before them have had their turn.
bool FourChains::follow(std::span<const Forcing> moves, int depth) {
  const Point four = moves.front().four;
  const Point block = moves.front().block;
  const std::span<const Forcing> others = is_thorough_ ? moves.subspan(1) : moves.first(0);
  // On the four's own line the block leaves little, so without another there is no sequel.
  std::uint32_t sequels = 0;
  for (int line = 0; line < 4; ++line) {
    const Reach& made = board_.reach(side_, four, line);
    if (made.fives == 0) sequels |= std::uint32_t{made.fours} << 8 * line;
  }
  if ((sequels == 0 && others.empty()) || --budget_ < 0) return false;

  board_.play(side_, four);
  const Fives counter = board_.fives_after(other(side_), block);
  bool wins = false;
  if (counter.count < 2) {
    Points next;
    if (counter.count == 1) next.push_back(counter.points[0]);
    for (; counter.count == 0 && sequels != 0; sequels &= sequels - 1)
      next.push_back(four + Board::offsets[std::countr_zero(sequels)]);
    for (const Forcing& later : counter.count == 0 ? others : moves.first(0)) {
      if (later.four != block && std::ranges::find(next, later.four) == next.end())
        next.push_back(later.four);
    }
    board_.play(other(side_), block);
    wins = search(next, depth + 1);
    board_.undo();
  }
  if (wins && zone_ != nullptr) board_.add_block(block, *zone_);
  board_.undo();
  if (!wins) return false;
  if (zone_ != nullptr) board_.add_attack(four, *zone_);
  line_.push_back(four);
  return true;
}

}  // namespace gamesolve::gomoku
