#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>

#include "gamesolve/games/othello/last_two.hpp"
#include "gamesolve/games/othello/quick_order.hpp"
#include "gamesolve/games/othello/recent_bounds.hpp"
#include "gamesolve/games/othello/rules.hpp"

namespace gamesolve::othello {

/// Alpha-beta for the last squares, compiled once for each number of them and each kind of node.
/// Most proofs have discs to spare, so a cut-node stops as soon as enough of them are stable.
///
/// `Wide` is WideSearch, which then takes over the last eight squares, or void.
template <class Wide>
class LateSearch {
 public:
  LateSearch(const Field& field, const Owner& owner) : field_(field), mark_(owner.mark()) {}

  std::uint64_t nodes() const { return nodes_; }

  /// For an unfinished game with so many empty squares or fewer.
  template <int empties>
  Score enter(const Rules::State& state, Score target) {
    const Board board = state.board;
    const Squares empty = field_.empty(board);
    if constexpr (empties > 2) {
      if (count(empty) < empties) return enter<empties - 1>(state, target);
      const Stability lines(field_, board);
      const Squares stable = lines.spread<4>(state.hopeless ? board.theirs : board.mine, 0);
      const Squares odd = odd_quadrants(empty);
      return state.hopeless
                 ? solve<empties, Expect::all>(board, state.legal, odd, stable, lines, target)
                 : solve<empties, Expect::cut>(board, state.legal, odd, stable, lines, target);
    } else {
      nodes_ += count(empty);
      if (count(empty) == 1) return -after_last(field_, board.theirs, first_of(empty));
      return solve_two<Expect::all>(field_, board, first_of(empty), first_of(empty & (empty - 1)),
                                    target);
    }
  }

 private:
  /// With fewer empty squares, trying each is quicker than finding the legal ones first.
  static constexpr int lists_moves_from = 5;
  static constexpr int sorts_moves_from = 6;
  static constexpr int stability_rounds = 2;

  [[gnu::always_inline]] static Squares preferring(Squares squares, Squares liked) {
    return if_any(squares & liked, squares & liked, squares);
  }

  /// `tries` holds all legal squares and perhaps others, `odd` is odd_quadrants() of the empty
  /// squares, and `stable` has the discs that are known to be. They are not a struct, so that they
  /// stay in registers.
  template <int empties, Expect expected>
  Score solve(Board board, Squares tries, Squares odd, Squares stable, Stability lines,
              Score target) {
    if constexpr (empties < RecentBounds::least_empties) {
      return search<empties, expected>(board, tries, odd, stable, lines, target);
    } else {
      RecentBounds::Slot& slot = recent_.slot(board, empties);
      if (slot.holds(board, mark_)) {
        if (slot.lower >= target) return slot.lower;
        if (slot.upper < target) return slot.upper;
      }
      const auto bound = static_cast<std::int16_t>(
          search<empties, expected>(board, tries, odd, stable, lines, target));
      constexpr std::int16_t most = 64;
      slot = {board, mark_, bound >= target ? bound : std::int16_t{-most},
              bound >= target ? most : bound};
      return bound;
    }
  }

  template <int empties, Expect expected>
  [[gnu::always_inline]] Score search(Board board, Squares tries, Squares odd, Squares stable,
                                      Stability lines, Score target) {
    if constexpr (!std::is_void_v<Wide> && empties >= 4 && empties <= 8) {
      return Wide::template solve<empties, expected>(field_, board, stable, lines, target, nodes_);
    } else {
      ++nodes_;
      const Score best = best_move<empties, expected>(board, tries, odd, stable, lines, target);
      return best != no_move ? best : pass<empties, expected>(board, odd, stable, lines, target);
    }
  }

  /// The mover's score after a move.
  template <int empties, Expect expected>
  [[gnu::always_inline]] Score after_move(bool first, Board next, Squares tries, Squares odd,
                                          Squares stable, Stability lines, Score target) {
    if (expected == Expect::cut && first)
      return -solve<empties - 1, Expect::all>(next, tries, odd, stable, lines, 1 - target);
    return -solve<empties - 1, Expect::cut>(next, tries, odd, stable, lines, 1 - target);
  }

  template <int empties, Expect expected>
  [[gnu::noinline]] Score pass(Board board, Squares odd, Squares stable, Stability lines,
                               Score target) {
    const Board next = board.passed();
    const Score reply = best_move<empties, opposite(expected)>(next, tries_on<empties>(next), odd,
                                                               stable, lines, 1 - target);
    return reply == no_move ? field_.final_margin(board) : -reply;
  }

  template <int empties>
  Squares tries_on(Board board) const {
    if constexpr (empties >= lists_moves_from) return moves(board) & field_.squares;
    return around(board.theirs) & field_.empty(board);
  }

  template <int empties, Expect expected>
  [[gnu::always_inline]] Score best_move(Board board, Squares tries, Squares odd, Squares stable,
                                         Stability lines, Score target) {
    if constexpr (empties >= sorts_moves_from) {
      return best_by_replies<empties, expected>(board, tries, odd, stable, lines, target);
    } else if constexpr (empties > 3) {
      return best_by_parity<empties, expected>(board, tries, odd, stable, lines, target);
    } else {
      return best_of_three<expected>(board, odd, stable, lines, target);
    }
  }

  template <int empties, Expect expected>
  [[gnu::always_inline]] Score best_by_replies(Board board, Squares legal, Squares odd,
                                               Squares stable, Stability lines, Score target) {
    const Flipper flips(board);
    const QuickOrder order(field_, board, odd);
    const Squares empty = field_.empty(board);
    std::array<Board, empties> boards;
    std::array<Squares, empties> replies;
    std::array<Squares, empties> kept;
    // The priority, the square and the place in the other lists, packed to compare at once.
    std::array<int, empties> queue{};
    int left = 0;
    for (; legal != 0; legal &= legal - 1, ++left) {
      const int square = first_of(legal);
      boards[left] = board.after(square, flips(square));
      replies[left] = moves(boards[left]) & field_.squares;
      kept[left] = 0;
      if constexpr (empties > RecentBounds::least_empties)
        __builtin_prefetch(&recent_.slot(boards[left], empties - 1));
      if constexpr (expected == Expect::cut) {
        kept[left] = lines.after(square, empty ^ only(square))
                         .template spread<stability_rounds>(boards[left].theirs, stable);
        if (const Score floor = score_floor(field_, kept[left]); floor >= target) return floor;
      }
      const int priority = 2 * order(square, replies[left]) + count(kept[left]);
      queue[left] = (1024 + priority) << 10 | square << 4 | left;
    }
    if constexpr (empties > RecentBounds::least_empties && expected == Expect::cut) {
      for (int i = 0; i < left; ++i) {
        const RecentBounds::Slot& slot = recent_.slot(boards[i], empties - 1);
        if (slot.holds(boards[i], mark_) && -slot.upper >= target) return -slot.upper;
      }
    }
    Score best = no_move;
    for (; left > 0 && best < target; --left) {
      int top = 0;
      for (const int entry : queue) top = std::max(top, entry);
      const int place = top & 15;
      const int square = top >> 4 & 63;
      queue[place] = 0;
      best = std::max(
          best, after_move<empties, expected>(best == no_move, boards[place], replies[place],
                                              odd ^ quadrant_of[square], stable | kept[place],
                                              lines.after(square, empty ^ only(square)), target));
    }
    return best;
  }

  template <int empties, Expect expected>
  [[gnu::always_inline]] Score best_by_parity(Board board, Squares tries, Squares odd,
                                              Squares stable, Stability lines, Score target) {
    const Flipper flips(board);
    const Squares empty = field_.empty(board);
    const Squares holes = ~around(empty);
    Score best = no_move;
    while (tries != 0 && best < target) {
      const int square =
          first_of(preferring(preferring(preferring(tries, odd), holes), field_.corners));
      tries ^= only(square);
      const Squares flipped = flips(square);
      if (empties < lists_moves_from && flipped == 0) continue;
      const Board next = board.after(square, flipped);
      const Stability fuller = lines.after(square, empty ^ only(square));
      Squares kept = 0;
      if constexpr (expected == Expect::cut) {
        kept = fuller.spread<stability_rounds>(next.theirs, stable);
        if (const Score floor = score_floor(field_, kept); floor >= target) return floor;
      }
      best = std::max(best, after_move<empties, expected>(
                                best == no_move, next, tries_on<empties - 1>(next),
                                odd ^ quadrant_of[square], stable | kept, fuller, target));
    }
    return best;
  }

  /// Finds what all three squares turn over at once, and lists the legal ones without a branch.
  template <Expect expected>
  [[gnu::always_inline]] Score best_of_three(Board board, Squares odd, Squares stable,
                                             Stability lines, Score target) {
    struct Option {
      Squares flipped;
      std::uint8_t square;
      std::array<std::uint8_t, 2> others;
    };
    const Flipper flips(board);
    std::array<Option, 3> options;
    int size = 0;
    const auto list = [&](std::uint8_t square, std::uint8_t one, std::uint8_t other) {
      options[size] = {flips(square), square, {one, other}};
      size += int{options[size].flipped != 0};
    };
    const Squares empty = field_.empty(board);
    const int first = first_of(empty & odd);
    const Squares rest = empty ^ only(first);
    const int second = first_of(rest);
    const int third = first_of(rest & (rest - 1));
    list(first, second, third);
    list(second, first, third);
    list(third, first, second);

    Score best = no_move;
    int at = 0;
    if (expected == Expect::cut && size > 0) {
      const auto [flipped, square, others] = options[at++];
      const Board next = board.after(square, flipped);
      const Squares kept = lines.after(square, empty ^ only(square))
                               .template spread<stability_rounds>(next.theirs, stable);
      if (const Score floor = score_floor(field_, kept); floor >= target) return floor;
      nodes_ += 3;
      best = -solve_two<Expect::all>(field_, next, others[0], others[1], 1 - target);
    }
    for (; best < target && at < size; ++at) {
      const auto [flipped, square, others] = options[at];
      nodes_ += 2;
      best = std::max(best, -solve_two<Expect::cut>(field_, board.after(square, flipped), others[0],
                                                    others[1], 1 - target));
    }
    return best;
  }

  Field field_;
  std::uint32_t mark_;
  RecentBounds& recent_ = RecentBounds::of_this_thread();
  std::uint64_t nodes_ = 0;
};

}  // namespace gamesolve::othello
