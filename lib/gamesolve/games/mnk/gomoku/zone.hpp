#pragma once

#include "gamesolve/games/mnk/gomoku/bitboard.hpp"

namespace gamesolve::gomoku {

/// The zone of relevance of a win. It still wins if the defender is given up to three more stones,
/// so long as none is in `levels[0]`, at most one in `levels[1]` and at most two in `levels[2]`.
/// docs/proofs.md has the reasons.
struct Zone {
  std::array<Bitboard, 3> levels;
  /// It also wins if the defender has fewer stones.
  bool is_monotone = true;

  void add(Point point) {
    for (Bitboard& level : levels) level.add(point);
  }
  void add(const Bitboard& points) {
    for (Bitboard& level : levels) level |= points;
  }
  Zone& operator|=(const Zone& other) {
    for (std::size_t i = 0; i < levels.size(); ++i) levels[i] |= other.levels[i];
    is_monotone = is_monotone && other.is_monotone;
    return *this;
  }
  /// What is left of it once the defender has had one such stone, anywhere on the `board`.
  Zone after_free_move(const Bitboard& board) const {
    return {{levels[1], levels[2], board}, is_monotone};
  }
};

}  // namespace gamesolve::gomoku
