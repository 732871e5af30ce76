#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "gamesolve/minesweeper/counting/budget.hpp"
#include "gamesolve/minesweeper/counting/field.hpp"

namespace gamesolve::minesweeper::detail {

/// n choose k, for the cells round one number.
inline constexpr auto choose = [] {
  std::array<std::array<std::uint8_t, 9>, 9> table{};
  for (int n = 0; n <= 8; ++n) {
    table[n][0] = 1;
    for (int k = 1; k <= n; ++k) table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
  }
  return table;
}();

/// Values kept side by side for `length` mine totals, from `least` up.
struct Totals {
  int least = 0;
  int length = 0;
  int offset = 0;
};

/// Unknown cells that numbers tie together, with all their layouts as the paths of a graph.
/// The boxes are filled in order. A vertex stands for what the numbers still need and how many
/// mines are still to come; vertex 0 is the end, and every vertex leads to it.
struct Region {
  /// Cells that touch the same numbers, so that only their total matters.
  struct Box {
    int first = 0;  ///< in `cells`
    int size = 0;
    int first_arc = 0;
    int end_arc = 0;
    double chance = 0;  ///< of a mine in each cell
  };

  /// Puts `mines` in a box, which can be done in `ways` ways.
  struct Arc {
    int from;
    int to;
    std::uint8_t mines;
    std::uint8_t ways;
  };

  std::vector<int> cells;
  std::vector<Box> boxes;
  std::vector<Arc> arcs;  ///< the last box's first
  int vertices = 0;
  /// The vertices where paths start. A region round a supposed number has one set for each value
  /// of it; others have only the first.
  std::array<Totals, 9> starts;

  std::span<const int> cells_of(const Box& box) const {
    return {cells.data() + box.first, static_cast<std::size_t>(box.size)};
  }
  std::span<const Arc> arcs_of(const Box& box) const {
    return {arcs.data() + box.first_arc, arcs.data() + box.end_arc};
  }
};

/// Builds regions, and keeps its working space from one to the next.
class RegionBuilder {
 public:
  /// Forgets which cells are already in a region.
  void reset(const Field& field);
  bool has_taken(int clue) const { return marks_[clue].round == round_; }

  /// The region of a number. If nothing satisfies it, blamed() is a number that cannot be met.
  void build(const Field& field, int clue, const Budget& budget, Region& region);
  /// One region for all that touches a supposed number, or touched it while it was unknown.
  void build_supposed(const Field& field, int cell, const Budget& budget, Region& region);
  int blamed() const { return blamed_; }

 private:
  struct Mark {
    std::uint64_t round = 0;
    int slot = 0;  ///< of a number: where a state keeps what it still needs
    int room = 0;  ///< of a number: its cells in no box yet
  };
  /// What filling a box does to one number.
  struct Touch {
    int slot;
    int opening_need;  ///< 0 if the number was open already
    int room;
  };
  struct Step {
    int clue;
    int end_touch;
  };
  struct Edge {
    int to;
    int mines;
  };

  void begin(Region& region);
  void gather(const Field& field, int clue, const Budget& budget, Region& region);
  void open(const Field& field, int clue);
  void box_cells_of(const Field& field, int clue, Region& region);
  void add_box(const Field& field, int clue, int first, Region& region);
  void link(int start_states, const Budget& budget, Region& region);
  template <int FixedWords>
  void find_states(int start_states, const Budget& budget, const Region& region);
  void check_states(const Budget& budget);
  void lay_arcs(int start_states, const Budget& budget, Region& region);

  std::uint64_t round_ = 0;
  std::vector<Mark> marks_;
  std::vector<int> open_clues_;
  std::vector<int> free_slots_;
  int slots_ = 0;
  std::vector<Touch> touches_;
  std::vector<Step> steps_;

  std::vector<std::uint64_t> states_;
  std::vector<std::uint64_t> masks_;
  std::vector<int> state_table_;
  std::vector<int> layers_;      ///< the first state of each
  std::vector<int> first_edge_;  ///< by state
  std::vector<Edge> edges_;
  std::vector<Totals> totals_;  ///< by state
  std::vector<char> reaches_end_;
  int blamed_ = 0;
};

}  // namespace gamesolve::minesweeper::detail
