#include "gamesolve/games/chess/features.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>

#include "gamesolve/games/chess/moves.hpp"
#include "gamesolve/games/chess/short_mates.hpp"

namespace gamesolve::chess {
namespace {

/// A set and the squares next to it.
Bitboard spread(Bitboard set) {
  set |= (set & ~file_h) << 1 | (set & ~file_a) >> 1;
  return set | set << 8 | set >> 8;
}

/// What our men other than the king can do, pins aside.
struct Force {
  Bitboard attacked;
  Bitboard twice = 0;
  Bitboard checks;  ///< where they could move with check
  Bitboard pushes;
  int moves;
  int besiegers = 0;  ///< pieces that attack a square next to their king

  explicit Force(const Board& board) {
    const Square king = board.their_king;
    const Bitboard occupied = board.occupied() ^ bit(king);
    attacked = attacks_up(board.pawns & board.ours);
    pushes = (board.pawns & board.ours) << 8 & ~board.occupied();
    checks = pushes | (attacked & board.theirs);
    moves = count(checks) + 3 * count(checks & whole_rank(7));
    checks &= attacks_down(bit(king));
    const auto add = [&](Bitboard attacks, Bitboard checking) {
      twice |= attacked & attacks;
      attacked |= attacks;
      checks |= attacks & checking;
      moves += count(attacks & ~board.ours);
      besiegers += (attacks & king_attacks(king)) != 0 ? 1 : 0;
    };
    for (const Square from : Squares{board.knights & board.ours}) {
      add(knight_attacks(from), knight_attacks(king));
    }
    const Bitboard diagonal = bishop_attacks(king, occupied);
    const Bitboard straight = rook_attacks(king, occupied);
    for (const Square from : Squares{board.diagonal & board.ours}) {
      add(bishop_attacks(from, occupied), diagonal | (straight & -(board.straight >> from & 1)));
    }
    for (const Square from : Squares{board.straight & board.ours}) {
      add(rook_attacks(from, occupied), straight | (diagonal & -(board.diagonal >> from & 1)));
    }
    checks &= ~board.ours;
  }
};

/// 0 for none, then pawn, minor piece, rook and queen.
int best_among(const Board& board, Bitboard men) {
  return int{(men & (board.pawns | board.knights | board.diagonal | board.straight)) != 0} +
         int{(men & (board.knights | board.diagonal | board.straight)) != 0} +
         int{(men & board.straight) != 0} + int{(men & board.straight & board.diagonal) != 0};
}

/// The rank of the furthest square, or 0.
int furthest(Bitboard set) {
  return rank_of(63 - std::countl_zero(set | 1));
}

/// Counts exactly up to 8, and more coarsely beyond, in 18 classes.
int coarse(int number) {
  return std::min({number, 4 + number / 2, 8 + number / 5, 17});
}

class FeatureList {
 public:
  /// A count of `values` - 1 or more is cut to that.
  void add(int value, int values) {
    features_[size_++] = static_cast<std::uint16_t>(first_ + std::min(value, values - 1));
    first_ += values;
  }
  void add_material(const Board& board, Bitboard side) {
    const Bitboard queens = board.diagonal & board.straight;
    add(3 * std::min(count(side & queens), 2) + std::min(count(side & board.straight & ~queens), 2),
        9);
    add(3 * std::min(count(side & board.knights), 2) +
            std::min(count(side & board.diagonal & ~queens), 2),
        9);
  }
  Features done() const {
    assert(size_ == feature_count && first_ <= feature_values);
    return features_;
  }

 private:
  Features features_;
  int size_ = 0;
  int first_ = 0;
};

}  // namespace

[[gnu::flatten]] Features features_of(const Board& board, bool attacks, int horizon) {
  const Board other = passed(board);
  const Board& view = attacks ? board : other;  // the attacker's
  const Force attack(view);
  const Force defence(attacks ? other : board);
  const Square king = view.their_king;
  const Bitboard zone = king_attacks(king);
  const Bitboard guarded = attack.attacked | king_attacks(view.our_king);
  const Bitboard supported = attack.twice | (attack.attacked & king_attacks(view.our_king));
  const Bitboard defended = flipped(defence.attacked);
  const Bitboard open = ~guarded & ~view.theirs;
  const Bitboard checked = attacks ? defended & bit(view.our_king) : guarded & bit(king);
  const int evasions = checked != 0 ? count_other_moves(board, Restraints(board)) : 0;

  FeatureList list;
  list.add(horizon, horizons);
  list.add(checked != 0 ? 1 + evasions : 0, 7);
  list.add(attacks && checked != 0 ? 0 : coarse(attack.moves), 18);
  list.add(!attacks && checked != 0 ? 18 : coarse(defence.moves), 19);
  list.add(!attacks && checked == 0 && mate_in_one(view) ? 1 : 0, 2);

  const Bitboard flights = zone & open;
  const Bitboard two_steps = spread(flights) & open;
  list.add(4 * rank_of(king) + std::min(file_of(king), 7 - file_of(king)), 32);
  list.add(count(flights), 7);
  list.add(count(two_steps), 14);
  list.add(coarse(count(spread(spread(two_steps) & open) & open)), 16);
  list.add(count(zone & view.theirs), 6);
  list.add(count(zone & guarded), 9);
  list.add(count(zone & supported), 6);
  list.add(count(zone & defended & ~view.theirs), 7);
  list.add(attack.besiegers, 6);

  const Bitboard safe_checks = attack.checks & ~defended & (~zone | supported);
  const Bitboard uncovering = lines_to(view, king, view.ours).blockers;
  list.add(count(attack.checks), 8);
  list.add(count(safe_checks), 6);
  list.add(int{(uncovering & view.ours) != 0} + 2 * int{(uncovering & view.theirs) != 0}, 4);
  list.add(count(defence.checks), 5);
  list.add(count(flipped(defence.checks) & ~guarded), 4);
  list.add(count(king_attacks(view.our_king) & ~view.ours & ~defended & ~zone), 7);

  list.add_material(view, view.ours);
  list.add_material(view, view.theirs);
  list.add(best_among(view, view.ours & defended), 5);
  list.add(best_among(view, view.ours & (defended | zone) & ~guarded), 5);
  list.add(best_among(view, view.ours & flights), 5);
  list.add(best_among(view, view.theirs & guarded), 5);
  list.add(best_among(view, view.theirs & guarded & ~defended & ~zone), 5);
  list.add(furthest(attack.pushes), 8);
  list.add(furthest(defence.pushes), 8);

  const int files_apart = std::abs(file_of(king) - file_of(view.our_king));
  const int ranks_apart = std::abs(rank_of(king) - rank_of(view.our_king));
  const Bitboard near = spread(zone);
  list.add(4 * std::min(std::max(files_apart, ranks_apart) - 2, 4) +
               std::min({files_apart, ranks_apart, 3}),
           20);
  list.add(3 * std::min(count(near & view.ours & view.knights), 2) +
               std::min(count(spread(near) & ~near & view.ours & view.knights), 2),
           9);
  list.add(count(near & view.ours & view.pawns), 4);
  list.add(count(near & view.theirs & view.pawns), 5);
  list.add(coarse(count(near & guarded)), 15);
  return list.done();
}

}  // namespace gamesolve::chess
