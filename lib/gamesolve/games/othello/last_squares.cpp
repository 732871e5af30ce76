#include "gamesolve/games/othello/last_squares.hpp"

#include <algorithm>
#include <array>

#include "gamesolve/games/othello/flips.hpp"
#include "gamesolve/games/othello/quick_order.hpp"
#include "gamesolve/games/othello/stability.hpp"

namespace gamesolve::othello {
namespace {

/// By place in a full line and the mover's discs in it: how many discs a move there turns over.
constexpr auto flips_in_line = [] {
  std::array<std::array<std::uint8_t, 256>, 8> counts{};
  for (int place = 0; place < 8; ++place) {
    const Squares east = ray(place, 0, 1);
    const Squares west = ray(place, 0, -1);
    for (Squares mine = 0; mine < 256; ++mine) {
      const Board line{mine, ~mine};
      counts[place][mine] =
          count(portable::flips_rising(line, east) | portable::flips_falling(line, west));
    }
  }
  return counts;
}();

constexpr auto diagonals = for_each_square([](int square) {
  return std::array{ray(square, 1, 1) | ray(square, -1, -1),
                    ray(square, 1, -1) | ray(square, -1, 1)};
});

/// How many discs a move on the only empty square turns over. Multiplying gathers a line in a byte.
inline int last_flips(Squares mine, unsigned square) {
  const unsigned row = square / 8;
  const unsigned column = square % 8;
  const auto& by_column = flips_in_line[column];
  return by_column[mine >> row * 8 & 0xFF] +
         by_column[(mine & diagonals[square][0]) * column_a >> 56] +
         by_column[(mine & diagonals[square][1]) * column_a >> 56] +
         flips_in_line[row][(mine >> column & column_a) * 0x0102040810204080U >> 56];
}

constexpr Squares preferring(Squares squares, Squares liked) {
  return (squares & liked) != 0 ? squares & liked : squares;
}

/// Alpha-beta with no table, compiled once for each number of empty squares. `odd` is
/// odd_quadrants() of the empty squares, and `tries` holds all legal squares and perhaps others.
class LastSquares {
 public:
  explicit LastSquares(const Field& field) : field_(field) {}

  std::uint64_t nodes() const { return nodes_; }

  template <int empties>
  Score enter(Board board, Squares legal, Score target) {
    const Squares empty = field_.empty(board);
    if constexpr (empties > 1) {
      if (count(empty) < empties) return enter<empties - 1>(board, legal, target);
      return solve<empties>(board, legal, odd_quadrants(empty), target);
    } else {
      return -after_last(board.theirs, first_of(empty));
    }
  }

 private:
  static constexpr Score no_move = -max_score;
  /// With fewer empty squares, trying each is quicker than finding the legal ones first.
  static constexpr int lists_moves_from = 5;
  static constexpr int sorts_moves_from = 6;
  static constexpr int seeks_stable_discs_from = 4;

  template <int empties>
  Score solve(Board board, Squares tries, Squares odd, Score target) {
    ++nodes_;
    if (empties >= seeks_stable_discs_from &&
        stability_may_decide(field_, board, empties, target)) {
      const Score ceiling = score_ceiling(field_, their_stable_discs(field_, board));
      if (ceiling < target) return ceiling;
    }
    const Score best = best_move<empties>(board, tries, odd, target);
    return best != no_move ? best : pass<empties>(board, odd, target);
  }

  template <int empties>
  [[gnu::noinline]] Score pass(Board board, Squares odd, Score target) {
    const Board next = board.passed();
    const Score reply = best_move<empties>(next, tries_on<empties>(next), odd, 1 - target);
    return reply == no_move ? field_.final_margin(board) : -reply;
  }

  template <int empties>
  Squares tries_on(Board board) const {
    if constexpr (empties >= lists_moves_from) return moves(board) & field_.squares;
    return around(board.theirs) & field_.empty(board);
  }

  template <int empties>
  [[gnu::always_inline]] Score best_move(Board board, Squares tries, Squares odd, Score target) {
    if constexpr (empties >= sorts_moves_from) {
      return best_by_replies<empties>(board, tries, odd, target);
    } else if constexpr (empties > 2) {
      return best_by_parity<empties>(board, tries, odd, target);
    } else {
      return best_of_two(board, target);
    }
  }

  template <int empties>
  [[gnu::always_inline]] Score best_by_replies(Board board, Squares legal, Squares odd,
                                               Score target) {
    const Flipper flips(board);
    const QuickOrder order(field_, board, odd);
    std::array<Board, empties> boards;
    std::array<Squares, empties> replies;
    // The priority, the square and the place in the other two lists, packed to compare at once.
    std::array<int, empties> queue{};
    int left = 0;
    for (; legal != 0; legal &= legal - 1, ++left) {
      const int square = first_of(legal);
      boards[left] = board.after(square, flips(square));
      replies[left] = moves(boards[left]) & field_.squares;
      queue[left] = (1024 + order(square, replies[left])) << 10 | square << 4 | left;
    }
    Score best = no_move;
    for (; left > 0 && best < target; --left) {
      int top = 0;
      for (const int entry : queue) top = std::max(top, entry);
      const int place = top & 15;
      queue[place] = 0;
      best = std::max(best, -solve<empties - 1>(boards[place], replies[place],
                                                odd ^ quadrant_of[top >> 4 & 63], 1 - target));
    }
    return best;
  }

  template <int empties>
  [[gnu::always_inline]] Score best_by_parity(Board board, Squares tries, Squares odd,
                                              Score target) {
    const Flipper flips(board);
    const Squares holes = ~around(field_.empty(board));
    Score best = no_move;
    while (tries != 0 && best < target) {
      Squares choice = preferring(tries, odd);
      if (empties > 3) choice = preferring(preferring(choice, holes), field_.corners);
      const int square = first_of(choice);
      tries ^= only(square);
      const Squares flipped = flips(square);
      if (empties < lists_moves_from && flipped == 0) continue;
      const Board next = board.after(square, flipped);
      best = std::max(best, -solve<empties - 1>(next, tries_on<empties - 1>(next),
                                                odd ^ quadrant_of[square], 1 - target));
    }
    return best;
  }

  [[gnu::always_inline]] Score best_of_two(Board board, Score target) {
    const Flipper flips(board);
    const Squares empty = field_.empty(board);
    const int first = first_of(empty);
    const int second = first_of(empty & (empty - 1));
    Score best = no_move;
    if (const Squares flipped = flips(first); flipped != 0) {
      best = after_last(board.after(first, flipped).theirs, second);
      if (best >= target) return best;
    }
    if (const Squares flipped = flips(second); flipped != 0) {
      best = std::max(best, after_last(board.after(second, flipped).theirs, first));
    }
    return best;
  }

  /// The score of the side that holds `waiting`, with the other side to play the last square.
  Score after_last(Squares waiting, int square) {
    ++nodes_;
    const Score without_square = 2 * count(waiting) - field_.cells;
    if (const int lost = last_flips(field_.squares ^ waiting, square); lost != 0) {
      return without_square - 2 * lost;
    }
    const int won = last_flips(waiting, square);
    return without_square + 2 * won + (won != 0 || without_square >= 0 ? 2 : 0);
  }

  Field field_;
  std::uint64_t nodes_ = 0;
};

}  // namespace

Score solve_last_squares(const Field& field, Board board, Squares legal, Score target,
                         std::uint64_t& nodes) {
  LastSquares search(field);
  const Score score = search.enter<last_squares>(board, legal, target);
  nodes += search.nodes();
  return score;
}

}  // namespace gamesolve::othello
