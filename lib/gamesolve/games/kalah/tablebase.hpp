#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "gamesolve/games/kalah/numbering.hpp"
#include "gamesolve/games/kalah/pair_solver.hpp"
#include "gamesolve/platform/pages.hpp"
#include "gamesolve/search/savable.hpp"

namespace gamesolve::kalah {

/// For every board with few stones in its pits, how many more of them the side to move will get
/// than the other. One byte each, in the order of Numbering.
class EndgameTable {
 public:
  /// Empty at first. It never takes more than `memory` bytes.
  EndgameTable(const Variant& variant, std::size_t memory);

  /// Every board with so many stones or fewer is in the table.
  int stones() const { return stones_; }
  const std::int8_t* values() const { return values_; }
  /// The entry of a board that is in the table.
  template <class Pits>
  const std::int8_t* find(Pits own, Pits other) const {
    return values_ + numbering_.number(own, other);
  }

  /// Adds boards, one stone more at a time, up to `stones` and as long as the table stays within
  /// `entries`. After a `stop`, the next call goes on from the same place.
  void grow(int stones, std::uint64_t entries, const std::function<bool()>& stop, int threads = 1);

  /// As a Savable does, for a checkpoint. The table is empty before the first load().
  void save(const Savable::Put& put, std::size_t allowance) const;
  bool load(Savable::Piece piece);

 private:
  std::uint64_t scratch_size(int stones) const;
  bool add_boards_with(int stones, const std::function<bool()>& stop, int threads);

  Rules<SmallRow> rules_;
  const Numbering& numbering_;
  detail::Pages pages_;
  std::int8_t* values_;
  int stones_ = -1;
  std::size_t loaded_ = 0;
  // How far the boards with one stone more have come.
  int pairs_begun_ = 0;
  std::vector<std::optional<PairSolver>> unfinished_;  ///< one for each scratch space
};

}  // namespace gamesolve::kalah
