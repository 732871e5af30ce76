#pragma once

#include <algorithm>

#include "gamesolve/games/connect4/rules.hpp"

// Bounds that need no search, because the side that has just moved (the defender) can keep to one
// plan for the rest of the game: answer each stone of the mover's with the stone on top of it.
//
// Pair the empty cells of each column from the top down. A column with an odd number has its
// playable cell left over. If the empty cells are even in number, so are those left over, and the
// defender answers one of them with another. He is then never without an answer, and claims the
// upper cell of every pair. The mover gets at most the rest; if those hold no four, he cannot win.
//
// A threat of the defender's at the lower cell of a pair turns its column: he pairs that from the
// threat down, and play never passes it, since he wins on reaching it. Turning one column makes an
// odd number of cells in play even, and turning two keeps an even number so.
//
// He may also pair any two playable cells, and so get one of them, if he gives up his claim to the
// cells on top of them.
namespace gamesolve::connect4 {

template <class Shape>
class FollowUp {
 public:
  using Bits = typename Shape::Bits;

  /// Neither side has a playable threat.
  FollowUp(const Board<Shape>& board, const Stones<Bits>& state, Score target)
      : board_(board),
        state_(state),
        target_(target),
        empty_(board.layout.cells ^ state.filled),
        playable_(board.playable(state.filled)) {}

  /// An upper bound on the mover's score, if one below the target can be shown; else the target.
  Score ceiling() const {
    const Bits covered = empty_ ^ playable_;
    const Bits uppers = covered & board_.layout.top_parity;
    Bits turning = board_.undermost(state_.perils & ~uppers);
    Bits turned = 0;
    if ((board_.area() - state_.count) % 2 == 0) {
      const Score bound = ceiling_by(uppers);
      if (bound < target_ || !several(turning)) return bound;
      turned = board_.column(board_.column_of(turning));
      turning &= turning - 1;
    }
    for (; turning != 0; turning &= turning - 1) {
      const Bits columns = turned | board_.column(board_.column_of(turning));
      if (const Score bound = ceiling_by(uppers ^ (covered & columns)); bound < target_)
        return bound;
    }
    return target_;
  }

 private:
  using Rays = typename Board<Shape>::Rays;

  /// The mover loses when he has to play under the last cell of a four of the defender's. The more
  /// cells he must leave empty to put that off, the lower his score: by one for every two.
  Score ceiling_by(Bits claimed) const {
    const Bits threats = state_.perils & claimed;
    const Bits unreached = board_.above(threats);
    const Bits shunned = unreached | threats | threats >> 1;
    const Score bound = -(count(shunned) / 2);
    claimed &= ~unreached;

    // Where the threats are not enough, a four is needed whose every cell keeps enough more empty.
    Bits timely = claimed;
    if (bound >= target_) {
      timely &= board_.under(empty_ & ~shunned, std::max(-2 * target_ - count(shunned), 0));
      if (!board_.fours(state_.other() | timely).any()) return target_;
    }
    if (!spoils_all(claimed, empty_ & ~unreached, playable_ & ~shunned)) return target_;
    const bool makes_four = board_.fours(state_.other() | (timely & claimed)).any();
    if (bound >= target_) return makes_four ? target_ - 1 : target_;
    return makes_four ? std::min(bound, -1) : bound;
  }

  /// Whether the mover gets no four. Takes from `claimed` what that costs.
  bool spoils_all(Bits& claimed, Bits reached, Bits unpaired) const {
    Rays spoilt = Rays::all(0);
    while (true) {
      Rays lines = board_.fours(state_.mover | (reached & ~claimed)).without(spoilt);
      if (!lines.any()) return true;
      const Rays groups = board_.fours(state_.other() | claimed);
      const Rays pairable = board_.lines_through_two(unpaired);
      const Bits later = board_.above(board_.cells_of(groups) & claimed);
      if (lines.without(pairable | board_.lines_through(later)).any()) return false;
      lines = not_overtaken(lines, groups, claimed);
      if (!lines.any()) return true;
      if (lines.without(pairable).any()) return false;

      const int direction = lines.lane(2) != 0 ? 2 : lines.lane(1) != 0 ? 1 : 3;
      Bits cells = board_.line(direction, lines.lane(direction)) & unpaired;
      if (const Bits spare = cells & ~(claimed >> 1); several(spare)) cells = spare;
      const Bits first = lowest(cells);
      const Bits second = lowest(cells ^ first);
      unpaired ^= first | second;
      claimed &= ~((first | second) << 1);
      spoilt = spoilt | (board_.lines_through(first) & board_.lines_through(second));
    }
  }

  /// A four that the plan gives the defender is complete once play has passed each of its empty
  /// cells, so a line of the mover's comes too late if it needs a cell above every one of them.
  Rays not_overtaken(Rays lines, Rays groups, Bits claimed) const {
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
    return lines;
  }

  const Board<Shape>& board_;
  const Stones<Bits>& state_;
  Score target_;
  Bits empty_;
  Bits playable_;
};

}  // namespace gamesolve::connect4
