#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "gamesolve/games/kalah/numbering.hpp"
#include "gamesolve/games/kalah/rules.hpp"

namespace gamesolve::kalah {

/// Fills in the endgame table's boards that have `smaller` stones in one row and `larger` in the
/// other, once all boards with fewer stones are there.
///
/// Numbering lays those out as two matrices, one for each side to move, with a line for each row of
/// the mover's and a column for each of the other's. A move is worked out once for a whole line or
/// column, so that an entry costs a few instructions.
class PairSolver {
 public:
  /// `scratch` has room for one matrix.
  PairSolver(const Rules<SmallRow>& rules, std::int8_t* table, std::int8_t* scratch, int smaller,
             int larger);

  /// False after a `stop`. The next call then goes on from the same place.
  bool run(const std::function<bool()>& stop);

 private:
  /// The ranks of the mover's row before and after a move.
  struct Link {
    std::uint32_t from;
    std::uint32_t to;
  };
  /// Moves that bank as many stones as each other and do the same to the other row, whatever that
  /// holds. `own` and `pit` are one of them.
  struct Kind {
    SmallRow own;
    int pit;
    Rules<SmallRow>::Sowing sample;
    std::vector<Link> links;
    std::vector<Link> quiet_links;  ///< for when the move banks nothing
  };
  /// All rows with so many stones, in order of rank, and their moves.
  struct Side {
    Side(const Rules<SmallRow>& rules, int stones);
    std::size_t size() const { return rows.size(); }

    std::vector<SmallRow> rows;
    std::vector<Kind> kinds;  ///< of the moves that pass the turn
  };

  std::int8_t* line_of(SmallRow own, int other_stones) const;
  void repeat_moves(const Side& mover, const Side& waiting, std::size_t rank);
  void bank_and_pass(const Side& mover, SmallRow waiting, std::int8_t* column) const;
  void play_quietly(std::size_t rank);
  bool in_steps(int stage, std::size_t count, std::size_t entries_each,
                const std::function<void(std::size_t)>& step, const std::function<bool()>& stop);

  Rules<SmallRow> rules_;
  const Numbering& numbering_;
  std::int8_t* table_;
  std::int8_t* scratch_;
  Side smaller_;
  Side larger_;
  /// By pit and rank of the larger row: the highest value if that pit is empty, else the lowest.
  std::vector<std::vector<std::int8_t>> if_empty_;

  int stage_ = 0;
  std::size_t steps_done_ = 0;
  std::size_t unchecked_ = 0;  ///< about how many entries since `stop` was asked
};

}  // namespace gamesolve::kalah
