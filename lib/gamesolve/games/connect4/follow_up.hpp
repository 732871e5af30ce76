#pragma once

#include <algorithm>

#include "gamesolve/games/connect4/rules.hpp"

// Bounds that need no search, because the side that has just moved (the defender) can keep to one
// plan for the rest of the game: answer each stone of the mover's with the stone on top of it.
//
// Pair the empty cells of each column from the top down. A column with an odd number has its
// playable cell left over. If the empty cells are even in number, so are those left over, and the
// defender answers one of them with another. He is then never without an answer, and gets the upper
// cell of every pair. The mover gets at most the rest; if those hold no four, he cannot win.
//
// If the empty cells are odd in number, the defender needs a threat at an empty cell that would be
// the lower of its pair. He pairs that column from the threat down, and never lets play pass it,
// since he wins on reaching it. The cells still in play are then even in number again.
namespace gamesolve::connect4 {

template <class Shape>
class FollowUp {
 public:
  using Bits = typename Shape::Bits;

  explicit FollowUp(const Rules<Shape>& rules) : rules_(rules), board_(rules.board()) {}

  /// An upper bound on the mover's score, if one below `target` can be shown; else `target`.
  /// The defender has no playable threat.
  Score ceiling(const Stones<Bits>& state, Score target) const {
    const Bits empty = board_.layout.cells ^ state.filled;
    const Bits covered = empty & ~board_.playable(state.filled);
    const Bits uppers = covered & board_.layout.top_parity;
    if ((board_.area() - state.count) % 2 == 0) return even_ceiling(state, target, empty, uppers);

    const Bits turning = state.perils & covered & ~uppers;
    for (Bits rest = turning & ~board_.above(turning); rest != 0; rest &= rest - 1) {
      const Bits threat = lowest(rest);
      const Bits column = board_.column(board_.column_of(threat));
      const Bits claimed = uppers ^ (covered & column);
      const Bits unreached = board_.above(state.perils & claimed);
      if (board_.fours(state.mover | (empty & ~claimed & ~unreached)).any()) continue;
      if (const Score bound = loss_leaving(unreached); bound < target) return bound;
    }
    return target;
  }

 private:
  using Rays = typename Board<Shape>::Rays;

  /// The mover's score if he loses with these cells still empty.
  Score loss_leaving(Bits unreached) const {
    return -rules_.win_after(board_.area() - 1 - count(unreached));
  }

  Score even_ceiling(const Stones<Bits>& state, Score target, Bits empty, Bits claimed) const {
    const Bits threats = state.perils & claimed;
    const Bits unreached = board_.above(threats);
    const Score loss = loss_leaving(unreached);
    if (target < 0 && loss >= target) return target;
    Rays lines = board_.fours(state.mover | (empty & ~claimed & ~unreached));
    if (!lines.any() && threats != 0) return std::min(loss, target);

    const Rays groups = board_.fours(state.other() | claimed);
    if (!groups.any()) return lines.any() ? target : std::min(0, target);
    if (lines.any() && !overtaken(lines, groups, claimed)) return target;
    return std::min(loss, target);
  }

  /// Whether each of the mover's lines comes too late. A four that the plan gives the defender is
  /// complete once play has passed each of its empty cells, so a line is void if it needs a cell
  /// above every one of them.
  bool overtaken(Rays lines, Rays groups, Bits claimed) const {
    if (lines.without(board_.lines_through(board_.above(board_.cells_of(groups) & claimed)))
            .any()) {
      return false;
    }
    for (int direction = 1; direction < 4; ++direction) {
      for (Bits starts = groups.lane(direction); starts != 0; starts &= starts - 1) {
        Rays late = lines;
        const Bits group = board_.line(direction, starts);
        for (Bits rest = group & claimed; rest != 0; rest &= rest - 1) {
          late = late & board_.lines_through(board_.above(lowest(rest)));
        }
        lines = lines.without(late);
      }
    }
    return !lines.any();
  }

  const Rules<Shape>& rules_;
  const Board<Shape>& board_;
};

}  // namespace gamesolve::connect4
