#pragma once

#include <bit>
#include <span>

#include "gamesolve/core/fixed_list.hpp"
#include "gamesolve/core/random.hpp"
#include "gamesolve/games/mnk/gomoku/patterns.hpp"
#include "gamesolve/games/mnk/gomoku/renju.hpp"
#include "gamesolve/games/mnk/gomoku/windows.hpp"
#include "gamesolve/games/mnk/gomoku/zone.hpp"

namespace gamesolve::gomoku {

/// Where a side would make five. More than two are no harder to stop.
struct Fives {
  int count = 0;
  std::array<Point, 2> points{};

  void add(Point point) {
    if (count < 2) points[count++] = point;
  }
};

/// A stone on a board: its point, times two, plus its Side.
using Placed = std::uint16_t;

/// A board's hash is the exclusive or of these.
constexpr std::uint64_t hash_of(Placed stone) {
  return scramble(stone + 1);
}

/// The board of the threat-space search, on which stones are put and taken back in any order of
/// sides. It keeps the patterns of every point.
class Board {
 public:
  using Patterns = std::array<Pattern, steps.size()>;

  Board(Size size, Rule rule, Stone attacking);

  Size size() const { return size_; }
  Stone colour(Side side) const { return colours_[side]; }
  const Bitboard& all() const { return all_; }
  const Bitboard& stones(Side side) const { return stones_[side].points; }
  Bitboard empty_points() const { return open_[attacker].points & open_[defender].points; }
  const Patterns& patterns(Point point) const { return patterns_[point]; }
  std::span<const Placed> placed() const { return {placed_.begin(), placed_.end()}; }
  std::uint64_t hash() const { return hash_; }
  /// Whether these are its stones, in any order.
  bool holds(std::span<const Placed> placed) const;

  void play(Side side, Point point) {
    placed_.push_back(static_cast<Placed>(2 * point + side));
    mailbox_[point] = colours_[side];
    toggle(side, point, 1 + side);
  }
  void undo() {
    const Placed last = placed_[placed_.size() - 1];
    placed_.truncate(placed_.size() - 1);
    mailbox_[last / 2] = Stone::none;
    toggle(Side(last % 2), last / 2, -1 - last % 2);
  }

  template <int Levels>
  Windows windows(Side side) const {
    return windows_of<Levels>(stones_[side], open_[side], size_.rows);
  }
  const Reach& reach(Side side, Point point, int line) const {
    return reaches_[side][patterns_[point][line]];
  }
  Fives fives(Side side) const;
  /// Those that a stone on an empty point would add.
  Fives fives_after(Side side, Point point) {
    Fives found;
    for (std::uint32_t mask = masks<&Reach::fives>(side, point); mask != 0; mask &= mask - 1) {
      const Point five = point + offsets[std::countr_zero(mask)];
      if (!is_exact_[side] || makes_five_after(side, point, five)) found.add(five);
    }
    return found;
  }
  /// The masks of a point's four lines, whose bits `offsets` explains.
  template <std::uint8_t Reach::*Mask>
  std::uint32_t masks(Side side, Point point) const {
    std::uint32_t all = 0;
    for (int line = 0; line < 4; ++line)
      all |= std::uint32_t{reach(side, point, line).*Mask} << 8 * line;
    return all;
  }
  static constexpr std::array<int, 32> offsets = [] {
    std::array<int, 32> all{};
    for (int bit = 0; bit < 32; ++bit) all[bit] = offset_of(bit % 8) * steps[bit / 8];
    return all;
  }();

  bool has_fouls(Side side) const { return has_fouls_[side]; }
  bool is_forbidden(Side side, Point point) {
    return has_fouls_[side] && may_foul(side, point) && foul_at(mailbox_, point) != Foul::none;
  }

  /// With the defender to move: where more stones would give it a five.
  Zone danger() const;
  /// Adds where more of the defender's stones could change whether a point is forbidden.
  void add_grounds(Side side, Point point, Zone& zone);
  /// From the zone after the attacker's move to the one before it, which is on the board.
  void add_attack(Point point, Zone& zone) {
    zone.add(point);
    add_grounds(attacker, point, zone);
  }
  /// The same for the defender's block of a four.
  void add_block(Point point, Zone& zone) const {
    zone |= danger();
    zone.add(point);
  }
  /// Whether a side that is to move has no way to stop these.
  bool is_unstoppable(const Fives& fives, Side mover) {
    return fives.count > 1 || (fives.count == 1 && is_forbidden(mover, fives.points[0]));
  }
  /// The zone of such a win by the attacker.
  Zone zone_of(const Fives& fives);

  /// The least of a point's images under the symmetries that the position has.
  Point least_image(Point point) const;

 private:
  [[gnu::always_inline]] void toggle(Side side, Point point, int digit) {
    stones_[side].points.rows[Bitboard::row_of(point)] ^= Bitboard::bit_of(point);
    open_[other(side)].points.rows[Bitboard::row_of(point)] ^= Bitboard::bit_of(point);
    hash_ ^= hash_of(static_cast<Placed>(2 * point + side));
#pragma GCC unroll 4
    for (int line = 0; line < 4; ++line) {
#pragma GCC unroll 4
      for (int distance = 1, weight = digit; distance <= 4; ++distance, weight *= 3) {
        patterns_[point - distance * steps[line]][line] += weight;
        patterns_[point + distance * steps[line]][line] += weight * arm_count;
      }
    }
  }

  /// A quick test that every forbidden point passes.
  bool may_foul(Side side, Point point) const {
    int threats = 0;
    for (int line = 0; line < 4; ++line) {
      const Reach& made = reach(side, point, line);
      threats += made.most == 5 || std::popcount(made.fives) > 1 ? 2 : int{made.most >= 3};
    }
    return threats >= 2;
  }
  bool makes_five_after(Side side, Point first, Point five);

  Size size_;
  Rule rule_;
  std::array<Stone, 2> colours_;
  std::array<bool, 2> is_exact_{};
  std::array<bool, 2> has_fouls_{};
  const Reaches& reaches_ = reaches();
  std::uint64_t hash_ = 0;
  Bitboard all_;
  std::array<PaddedBitboard, 2> stones_;
  std::array<PaddedBitboard, 2> open_;
  Mailbox mailbox_;
  PointMap<Patterns> patterns_;
  FixedList<Placed, most_rows * most_rows> placed_;
};

}  // namespace gamesolve::gomoku
