#pragma once

#include <vector>

#include "gamesolve/games/mnk/rules.hpp"

// A line is k cells in a row. It is live for a side while the other has no stone on it. Its gaps
// are its empty cells, and it needs as many moves as it has gaps.
namespace gamesolve::mnk {

/// The longest side of a board, and the largest k.
inline constexpr int max_side = 20;

/// More moves than any game has.
inline constexpr int unlimited = 1000;

/// The gaps of some live lines, with room for those of both sides.
template <int Words>
using LineList = FixedList<CellSet<Words>, 2 * directions.size() * 64 * Words>;

/// The lines of one board.
template <int Words>
class Lines {
 public:
  using Cells = CellSet<Words>;
  /// A set of lines: for each direction, the cells where they start.
  using Starts = std::array<Cells, directions.size()>;

  /// One side's live lines.
  struct Prospects {
    Starts live;
    std::array<Starts, 3> close;  ///< those that need at most 1, 2 and 3 moves

    /// Holds every line that needs at most so many moves, and above 3 others too.
    const Starts& within(int moves) const { return moves > 3 ? live : close[moves - 1]; }
  };

  /// The gaps of a side's lines through one cell.
  struct Reach {
    Cells wins;   ///< of those that need one move
    Cells fours;  ///< of those that need two
  };

  Lines(Size size, int k) : k_(k), through_(size.cells()) {
    for (int cell = 0; cell < size.cells(); ++cell) {
      const auto [row, column] = size.cell_at(cell);
      centrality_[cell] = std::min(row.index, size.rows - 1 - row.index) +
                          std::min(column.index, size.columns - 1 - column.index);
    }
    for (std::size_t way = 0; way < directions.size(); ++way) {
      const auto [down, across] = directions[way];
      steps_[way] = std::max(down * size.columns + across, 1);
      cells_[way].resize(size.cells());
      for (int start = 0; start < size.cells(); ++start) {
        const auto [row, column] = size.cell_at(start);
        const Cell end{Row{row.index + (k - 1) * down}, Column{column.index + (k - 1) * across}};
        if (!size.contains(end)) continue;
        all_[way] |= Cells::of(start);
        Cells& line = cells_[way][start];
        for (int i = 0; i < k; ++i) line |= Cells::of(start + i * steps_[way]);
        for (const int cell : line) through_[cell].push_back(static_cast<Id>(way << 12 | start));
      }
    }
  }

  int k() const { return k_; }
  /// Each cell's steps from the nearest corner.
  const std::array<int, 64 * Words>& centrality() const { return centrality_; }

  Starts live(const Cells& foe) const {
    Starts starts = all_;
    for (std::size_t way = 0; way < directions.size(); ++way) {
      Cells ahead = foe;
      for (int i = 0; i < k_; ++i, ahead = ahead >> steps_[way]) starts[way] -= ahead;
    }
    return starts;
  }

  Prospects prospects(const Cells& own, const Cells& foe) const {
    Prospects found{live(foe), {}};
    for (std::size_t way = 0; way < directions.size(); ++way) {
      // Counts the gaps of all lines at once: at_most[n] holds those with n or fewer so far.
      std::array<Cells, 4> at_most;
      at_most.fill(found.live[way]);
      Cells ahead = own;
      for (int i = 0; i < k_; ++i, ahead = ahead >> steps_[way]) {
        for (int n = 3; n > 0; --n) at_most[n] = at_most[n - 1] | (at_most[n] & ahead);
        at_most[0] &= ahead;
      }
      for (int n = 0; n < 3; ++n) found.close[n][way] = at_most[n + 1];
    }
    return found;
  }

  static int count(const Starts& starts) {
    int lines = 0;
    for (const Cells& way : starts) lines += way.size();
    return lines;
  }

  /// Every cell of these lines.
  Cells cells_of(const Starts& starts) const {
    Cells cells;
    for (std::size_t way = 0; way < directions.size(); ++way) {
      if constexpr (Words == 1) {
        // Quicker where there are many lines.
        for (int i = 0; i < k_ && !starts[way].empty(); ++i) {
          cells.words[0] |= starts[way].words[0] << i * steps_[way];
        }
      } else {
        for (const int start : starts[way]) cells |= cells_[way][start];
      }
    }
    return cells;
  }

  /// The cells of some lines of one direction, and those that lie on two of them.
  struct Cover {
    Cells once;
    Cells twice;
  };
  Cover cover(Cells starts, std::size_t way) const {
    Cover found;
    for (int i = starts.empty() ? k_ : 0; i < k_; ++i, starts = starts << steps_[way]) {
      found.twice |= found.once & starts;
      found.once |= starts;
    }
    return found;
  }

  /// The cells next to these. At an edge it also gives some on the far side.
  Cells around(const Cells& cells) const {
    Cells near;
    for (const int step : steps_) near |= (cells << step) | (cells >> step);
    return near;
  }

  /// Adds those of the lines that need at most `moves`. A line is left out if its gaps include
  /// all of its neighbour's, since it can never be completed first.
  void list(const Starts& starts, const Cells& own, int moves, LineList<Words>& lines) const {
    for (std::size_t way = 0; way < directions.size(); ++way) {
      const int step = steps_[way];
      for (const int start : starts[way]) {
        const auto is_live = [&](int other) {
          return other >= 0 && other < std::ssize(through_) && starts[way].has(other);
        };
        if (is_live(start - step) && own.has(start - step)) continue;
        if (is_live(start + step) && own.has(start + k_ * step) && !own.has(start)) continue;
        const Cells gaps = cells_[way][start] - own;
        if (gaps.size() <= moves) lines.push_back(gaps);
      }
    }
  }

  Reach reach(int cell, const Cells& own, const Cells& foe) const {
    Reach found;
    for (const Id id : through_[cell]) {
      const Cells& line = cells_[id >> 12][id & 0xFFF];
      if (!(line & foe).empty()) continue;
      const Cells gaps = line - own;
      const int need = gaps.size();
      if (need == 1) found.wins |= gaps;
      if (need == 2) found.fours |= gaps;
    }
    return found;
  }

 private:
  using Id = std::uint16_t;  ///< a line's direction above the 12 bits of its start

  int k_;
  std::array<int, directions.size()> steps_{};  ///< from one cell of a line to the next
  Starts all_{};
  std::array<int, 64 * Words> centrality_{};
  std::array<std::vector<Cells>, directions.size()> cells_;  ///< by a line's start
  std::vector<FixedList<Id, 4 * max_side>> through_;
};

}  // namespace gamesolve::mnk
