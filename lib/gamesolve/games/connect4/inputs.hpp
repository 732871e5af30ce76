#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "gamesolve/games/connect4/rules.hpp"

// What the network sees of a position, in terms that mean the same on a board of any size. The
// sides are told apart by who would fill the last cell, since he gets the top row by following up.
namespace gamesolve::connect4 {

/// Lays any board on a grid, centred and with the top rows level: one grid for an odd number of
/// columns and one for an even. Cells beyond it share the nearest place whose row has their parity.
class Frame {
 public:
  static constexpr int columns = 10;
  static constexpr int rows = 8;
  static constexpr int places = 2 * columns * rows;

  constexpr Frame() = default;
  constexpr explicit Frame(Size size) {
    for (int column = 0; column < size.columns; ++column) {
      const int across = std::clamp(column + columns / 2 - size.columns / 2, 0, columns - 1);
      for (int row = 0; row < size.rows; ++row) {
        const int down = size.rows - 1 - row;
        places_[column * (size.rows + 1) + row] = (size.columns % 2 * columns + across) * rows +
                                                  (down < rows ? down : rows - 2 + down % 2);
      }
    }
  }

  int place_of(int bit) const { return places_[bit]; }

 private:
  /// One more than any word has bits, for the lowest bit of zero.
  std::array<std::uint8_t, 129> places_{};
};

/// Each input that is on selects a row of the first layer.
struct InputRows {
  static constexpr int plane_count = 9;
  /// How many values each tally can take: columns, rows, the target, the plies left to reach it,
  /// both sides' threats by their rows, and open columns. Then for each side, the cells from its
  /// threats up, the lines that it has begun, and those that following up would give it.
  static constexpr std::array tally_ranges{12, 12, 48, 64, 81, 12, 16, 24, 8, 16, 24, 8};
  static constexpr int tally_count = tally_ranges.size();
  static constexpr int total = [] {
    int rows = plane_count * Frame::places;
    for (const int range : tally_ranges) rows += range;
    return rows;
  }();
  static constexpr int buckets = 4;
};

template <class Bits>
struct Inputs : InputRows {
  /// For each side: the stones that can still be part of a four, threats, cells that would make a
  /// threat, and the empty cells of the lines that following up would give it. Then the playable.
  std::array<Bits, plane_count> planes{};
  std::array<int, tally_count> tally_rows{};
  int bucket = 0;  ///< who moves, and who has to win

  Inputs() = default;
  template <class Shape>
  Inputs(const Board<Shape>& board, const Stones<Bits>& state, Score target) {
    const Bits empty = board.layout.cells ^ state.filled;
    const int side = count(empty) % 2;
    const int attacker = target > 0 ? side : 1 - side;
    const int winning_score = std::max(target, 1 - target);
    bucket = 2 * side + attacker;
    planes[8] = board.playable(state.filled);
    std::array<int, tally_count> tallies{board.columns() - 3,
                                         board.layout.size.rows - 3,
                                         2 * std::min(winning_score, 23) + attacker,
                                         count(empty) + 2 - 2 * winning_score,
                                         0,
                                         count(planes[8])};

    const auto describe = [&](int player, Bits stones, Bits threats, Bits perils) {
      const Bits own_rows = player == 1 ? board.layout.top_parity : ~board.layout.top_parity;
      const auto open = board.fours(stones | empty);
      const auto gained = board.fours(stones | (empty & own_rows));
      planes[player] = stones & board.cells_of(open);
      planes[2 + player] = threats;
      planes[4 + player] = board.threat_makers(stones, empty);
      planes[6 + player] = empty & board.cells_of(gained);
      const Bits clear = threats & ~board.above(perils);
      const int by_rows =
          3 * std::min(count(clear & own_rows), 2) + std::min(count(clear & ~own_rows), 2);
      tallies[4] += player == 0 ? by_rows : 9 * by_rows;
      tallies[6 + 3 * player] = count(clear | board.above(clear));
      tallies[7 + 3 * player] = board.count_slanted(open & board.lines_through(stones));
      tallies[8 + 3 * player] = board.count_slanted(gained);
    };
    describe(side, state.mover, state.threats, state.perils);
    describe(1 - side, state.other(), state.perils, state.threats);

    for (int i = 0, first = plane_count * Frame::places; i < tally_count; ++i) {
      tally_rows[i] = first + std::clamp(tallies[i], 0, tally_ranges[i] - 1);
      first += tally_ranges[i];
    }
  }

  /// Calls `use(row)` for every input that is on.
  void each_row(const Frame& frame, auto use) const {
    for (int plane = 0; plane < plane_count; ++plane) {
      for (Bits rest = planes[plane]; rest != 0; rest &= rest - 1) {
        use(plane * Frame::places + frame.place_of(lowest_index(rest)));
      }
    }
    for (const int row : tally_rows) use(row);
  }
};

}  // namespace gamesolve::connect4
