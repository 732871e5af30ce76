#pragma once

#include "gamesolve/games/mnk/gomoku/board.hpp"

namespace gamesolve::gomoku {

/// A quick search for a win by fours alone (VCF). It follows only fours that use the stone before,
/// and only for a while, so it may miss one. What it finds depends on the position alone.
class FourChains {
 public:
  static constexpr int longest = 16;
  /// The winner's fours in reverse, from the one that cannot be stopped.
  using Line = FixedList<Point, longest>;

  /// `side` is to move, and neither side has a four.
  FourChains(Board& board, Side side) : board_(board), side_(side) {}

  /// `zone` is wanted only of the attacker.
  bool find(Zone* zone = nullptr);
  /// Gives what find() does, and failing that tries longer, with fours that stand apart too.
  bool find_thoroughly(Zone* zone = nullptr);
  const Line& line() const { return line_; }
  /// Up to the five.
  int plies() const { return 2 * line_.size() + 1; }

 private:
  using Points = FixedList<Point, most_rows * most_rows>;

  struct Forcing {
    Point four;
    Point block;
  };

  bool search(const Points& fours, int depth);
  bool follow(std::span<const Forcing> moves, int depth);

  Board& board_;
  Side side_;
  Zone* zone_ = nullptr;
  Line line_;
  int budget_ = 64;
  bool is_thorough_ = false;
};

}  // namespace gamesolve::gomoku
