#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "gamesolve/games/othello/expect.hpp"
#include "gamesolve/games/othello/stability.hpp"
#include "gamesolve/games/othello/wide_lanes.hpp"

namespace gamesolve::othello {

#if defined(GAMESOLVE_WIDE_LANES)
namespace wide {

/// LateSearch's work for four to eight empty squares, with all moves of a node judged at once. Each
/// square keeps its lane through the whole search. A board is the same in every lane, and `open`
/// has the lanes whose squares are still empty.
class WideSearch {
 public:
  template <int empties, Expect expected>
  [[gnu::always_inline]] static Score solve(const Field& field, Board board, Squares stable,
                                            Stability lines, Score target, std::uint64_t& nodes) {
    WideSearch search(field, numbers_of(field.empty(board)));
    Safety safety;
    for (int line = 0; line < 4; ++line) safety[line * lane_count] = lines.safe_along(line);
    const Score bound = search.node<empties, expected>(everywhere(board.mine),
                                                       everywhere(board.theirs), everywhere(stable),
                                                       (1U << empties) - 1, safety.data(), target);
    nodes += search.nodes_;
    return bound;
  }

 private:
  static constexpr std::size_t lane_count = 8;
  static constexpr int counts_replies_from = 5;
  static constexpr int sorts_all_nodes_from = 7;
  static constexpr int stability_rounds = 3;

  /// Stability::safe_along() by line and then by lane. A node is given its own lane's first entry.
  using Safety = std::array<Squares, 4 * lane_count>;

  [[gnu::always_inline]] WideSearch(const Field& field, Lanes square)
      : rays_(Rays::from(square)),
        square_(everywhere(1) << square),
        base_cost_(128 - 2 * counts(square_ & field.corners)),
        field_(field) {
    for (int line = 0; line < 4; ++line) lines_[line] = rays_.rising[line] | rays_.falling[line];
  }

  template <int empties, Expect expected>
  Score node(Lanes mine, Lanes theirs, Lanes stable, unsigned open, const Squares* safety,
             Score target) {
    const Lanes flipped = rays_.flips(mine, theirs);
    unsigned left = nonempty(flipped) & open;
    if (left == 0) [[unlikely]]
      return pass<empties, expected>(mine, theirs, stable, open, safety, target);
    ++nodes_;
    const Lanes empty = field_.squares & ~(mine | theirs);
    mine |= flipped | square_;
    theirs ^= flipped;
    std::array<Lanes, 4> safe;
#pragma GCC unroll 4
    for (int line = 0; line < 4; ++line) {
      const Lanes before = everywhere(safety[line * lane_count]);
      safe[line] = choose(apart(lines_[line], empty), before | lines_[line] | square_, before);
    }
    const auto after_move = [&]<Expect next>(Lanes lane, unsigned index) {
      left ^= 1U << index;
      if constexpr (empties == 4) {
        return -last_three(pick(theirs, lane), pick(mine, lane), open ^ 1U << index);
      } else {
        return -node<empties - 1, next>(
            pick(theirs, lane), pick(mine, lane),
            expected == Expect::cut ? pick(stable, lane) : stable, open ^ 1U << index,
            reinterpret_cast<const Squares*>(safe.data()) + index, 1 - target);
      }
    };

    Score best = no_move;
    if constexpr (expected == Expect::cut || empties >= sorts_all_nodes_from) {
      Numbers cost = cost_of_moves<empties>(mine, theirs, empty ^ square_);
      if constexpr (expected == Expect::cut) {
        const Lanes kept = spread(stable & mine, mine, safe);
        const Numbers discs = counts(kept);
        if ((at_least(discs + discs, Numbers{} + (target + field_.cells)) & left) != 0)
          return 2 * (64 - Least(64 - discs, left).value()) - field_.cells;
        cost -= discs;
        stable |= kept;
      }
      const Numbers keys = cost << 3 | Numbers{0, 1, 2, 3, 4, 5, 6, 7};
      const Least first(keys, left);
      best = after_move.template operator()<opposite(expected)>(first.spread(), first.value() & 7);
      while (expected == Expect::cut && best < target && left != 0) {
        const Least next(keys, left);
        best = std::max(
            best, after_move.template operator()<Expect::cut>(next.spread(), next.value() & 7));
      }
    }
    while (expected == Expect::all && best < target && left != 0) {
      const unsigned index = std::countr_zero(left);
      best = std::max(best, after_move.template operator()<Expect::cut>(everywhere(index), index));
    }
    return best;
  }

  template <int empties, Expect expected>
  [[gnu::noinline]] Score pass(Lanes mine, Lanes theirs, Lanes stable, unsigned open,
                               const Squares* safety, Score target) {
    if ((nonempty(rays_.flips(theirs, mine)) & open) == 0)
      return field_.final_margin({mine[0], theirs[0]});
    if constexpr (empties == 3) {
      return -last_three(theirs, mine, open);
    } else {
      return -node<empties, opposite(expected)>(theirs, mine, stable, open, safety, 1 - target);
    }
  }

  /// From the boards after the moves, in stable discs. Once those are counted, parity tells no
  /// more.
  template <int empties>
  [[gnu::always_inline]] Numbers cost_of_moves(Lanes mine, Lanes theirs, Lanes empty) const {
    if constexpr (empties < counts_replies_from) return base_cost_;
    const Lanes replies = portable::moves_or_taken(theirs, mine) & empty;
    return base_cost_ + 8 * counts(replies) +
           2 * counts(replies & (~around(empty) | field_.corners));
  }

  /// As Stability::spread().
  [[gnu::always_inline]] static Lanes spread(Lanes kept, Lanes discs,
                                             const std::array<Lanes, 4>& safe) {
    for (int round = 0; round < stability_rounds; ++round) {
      kept = discs & (safe[0] | kept << 1 | kept >> 1) & (safe[1] | kept << 8 | kept >> 8) &
             (safe[2] | kept << 9 | kept >> 9) & (safe[3] | kept << 7 | kept >> 7);
    }
    return kept;
  }

  /// By the open lanes: for each turn, the lanes that are played then in the six orders. Twin lanes
  /// begin alike, and the last two repeat the first.
  static constexpr auto orders = [] {
    std::array<std::array<std::array<std::uint8_t, lane_count>, 3>, 256> all{};
    for (unsigned open = 0; open < all.size(); ++open) {
      if (std::popcount(open) != 3) continue;
      std::array order{std::countr_zero(open), std::countr_zero(open & (open - 1)),
                       31 - std::countl_zero(open)};
      for (std::size_t lane = 0; lane < lane_count; ++lane, std::ranges::next_permutation(order)) {
        for (int turn = 0; turn < 3; ++turn) all[open][turn][lane] = order[turn];
      }
    }
    return all;
  }();

  /// The exact score. Playing out every order costs less than the branches that would prune some.
  [[gnu::noinline]] Score last_three(Lanes mine, Lanes theirs, unsigned open) {
    const Lanes first = from_bytes(orders[open][0]);
    const Lanes flipped = pick(rays_.flips(mine, theirs), first);
    if (nonempty(flipped) == 0) [[unlikely]]
      return pass<3, Expect::all>(mine, theirs, Lanes{}, open, nullptr, 0);
    nodes_ += 4;
    mine |= flipped | pick(square_, first);
    theirs ^= flipped;

    const Lanes second = from_bytes(orders[open][1]);
    const Rays rays = rays_.picked(second);
    const Lanes reply = rays.flips(theirs, mine);
    const LaneSet they_move = nonempty(reply | twins(reply));
    const Lanes turned = choose(they_move, reply, rays.flips(mine, theirs));
    Numbers score = after_last(choose(they_move, theirs, mine) | turned | pick(square_, second),
                               choose(they_move, mine, theirs) ^ turned,
                               rays_.picked(from_bytes(orders[open][2])));
    score = choose(nonempty(turned), score, Numbers{} - 100);
    score = score > twins(score) ? score : twins(score);

    const Numbers lead = counts(mine) - counts(theirs);
    const Numbers ended = lead + 2 * ((lead < 0) - (lead > 0));
    score = choose(they_move, -score, choose(nonempty(turned | twins(turned)), score, ended));
    return 64 - Least(64 - score, nonempty(flipped)).value();
  }

  /// The score of the side that holds `waiting`, with the other to play the last square.
  [[gnu::always_inline]] Numbers after_last(Lanes waiting, Lanes other, const Rays& rays) const {
    const Lanes lost = rays.last_flips(other);
    const Lanes won = rays.last_flips(waiting);
    const Numbers without_square = 2 * counts(waiting) - field_.cells;
    const LaneSet takes_square = nonempty(won) | at_least(without_square, Numbers{});
    return choose(nonempty(lost), without_square - 2 * counts(lost),
                  choose(takes_square, without_square + 2 + 2 * counts(won), without_square));
  }

  Rays rays_;
  std::array<Lanes, 4> lines_;  ///< without the square itself
  Lanes square_;
  Numbers base_cost_;
  Field field_;
  std::uint64_t nodes_ = 0;
};

}  // namespace wide

using wide::WideSearch;
#else
using WideSearch = void;
#endif

}  // namespace gamesolve::othello
