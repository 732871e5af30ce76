#pragma once

#include "gamesolve/games/mnk/lines.hpp"

namespace gamesolve::mnk {

/// The empty cells where one side's stone would make each kind of threat. As in gomoku, and
/// whatever k is, a four needs one more move and an open three leads to two fours at once.
template <int Words>
struct Shapes {
  using Cells = CellSet<Words>;

  Shapes(const Lines<Words>& lines, const Cells& own, const Cells& foe, const Cells& empty) {
    const auto prospects = lines.prospects(own, foe);
    wins = lines.cells_of(prospects.within(1)) & empty;
    for (std::size_t way = 0; way < directions.size(); ++way) {
      const auto near = lines.cover(prospects.within(2)[way], way);
      const auto far = lines.cover(prospects.within(3)[way] - prospects.within(2)[way], way);
      const Cells four = near.once & empty;
      const Cells three = (far.twice & empty) - four;
      const Cells any = (near.once | far.once) & empty;
      double_fours |= (near.twice & empty) | (fours & four);
      four_threes |= (fours & three) | (threes & four);
      double_threes |= threes & three;
      crossings |= touched & any;
      fours |= four;
      threes |= three;
      touched |= any;
    }
    line_counts = {lines.count(prospects.within(2)), lines.count(prospects.within(3)),
                   lines.count(prospects.live)};
  }

  Cells wins;
  Cells double_fours;
  Cells four_threes;
  Cells double_threes;
  Cells fours;
  Cells threes;
  Cells crossings;  ///< on lines of two directions that need at most three moves
  Cells touched;    ///< on any such line
  std::array<int, 3>
      line_counts;  ///< of those that need at most two, at most three, and any number
};

}  // namespace gamesolve::mnk
