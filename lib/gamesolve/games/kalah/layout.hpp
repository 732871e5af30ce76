#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/rules.hpp"
#include "gamesolve/games/kalah/row.hpp"

// Kalah's options and its board as they are written and drawn.
namespace gamesolve::kalah {

/// A margin must stay well within max_score.
inline constexpr int max_stones = 20000;

enum class Capture {
  standard,  ///< needs stones in the opposite pit
  empty,     ///< banks the last stone regardless
};

struct Variant {
  int pits = 6;
  int stones = 4;  ///< in each pit at the start
  Capture capture = Capture::standard;

  /// A board gives its own number of pits, with which the option must agree.
  static Result<Variant> read(const Setup& setup);
  Options options() const;
};

struct Layout {
  struct Side {
    std::vector<int> pits;  ///< in sowing order
    int store = 0;
  };

  std::array<Side, 2> sides;  ///< south, then north
  Player turn = Player::first;

  /// From two rows, south's and north's: the pits, then the store.
  static Result<Layout> read(const Setup& setup);
  Setup write() const;
  int stones_in_pits() const;
  /// The board as south sees it, with sowing running anticlockwise.
  Picture picture() const;
};

/// Where a pit is in the picture.
Cell cell_of_pit(int pits, Player owner, int pit);

}  // namespace gamesolve::kalah
