#pragma once

#include <algorithm>
#include <string_view>

#include "gamesolve/games/mnk/fours.hpp"
#include "gamesolve/games/mnk/shapes.hpp"
#include "gamesolve/learning/linear_evaluation.hpp"
#include "gamesolve/search/estimate_hints.hpp"

namespace gamesolve::mnk {

/// The features of the evaluation. The side to move has a set of these weights, and the other its
/// own.
struct Terms {
  enum : int {
    shapes = 0,  ///< for six kinds of cell, by about the logarithm of their number
    lines = shapes + 6 * 8,
    each_side = lines + 2,
    live_lines = 2 * each_side,
    total,
  };
};

inline constexpr Score won_value = 9500;
/// Of a win by fours in so many moves.
constexpr Score chain_value(int moves) {
  return 9000 - 10 * moves;
}

/// Both sides' threats in one position: the hints of the depth-limited search.
template <int Words>
class Threats {
 public:
  using Cells = CellSet<Words>;
  using State = typename Rules<Words>::State;

  Threats(const Lines<Words>& lines, const State& state, const Cells& empty)
      : lines_(lines),
        state_(state),
        empty_(empty),
        own_(lines, state.own, state.other, empty),
        other_(lines, state.other, state.own, empty) {}

  /// For rules under which a line may be too long. `wins` is told whether the side is to move, and
  /// a cell.
  template <class Predicate>
  void confirm_wins(Predicate wins) {
    for (const int cell : own_.wins | other_.wins) {
      if (!wins(true, cell)) own_.wins = own_.wins.without(cell);
      if (!wins(false, cell)) other_.wins = other_.wins.without(cell);
    }
  }

  /// Where a run of fours decides the game.
  std::optional<Score> forced_value() const {
    if (!own_.wins.empty()) return won_value;
    if (other_.wins.size() > 1) return -won_value;
    const Cells fours = other_.wins.empty() ? own_.fours : own_.fours & other_.wins;
    const auto win = FourChain(lines_).find(state_.own, state_.other, fours, unlimited);
    if (!win) return std::nullopt;
    return chain_value(win->moves);
  }

  template <class Add>
  int describe(Add add) const {
    constexpr std::array<int, 18> buckets = {0, 1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 7};
    for (const int side : {0, 1}) {
      const Shapes<Words>& of = side == 0 ? own_ : other_;
      int feature = side * Terms::each_side + Terms::shapes;
      for (const Cells* cells : {&of.double_fours, &of.four_threes, &of.double_threes, &of.fours,
                                 &of.threes, &of.crossings}) {
        add(feature + buckets[std::min(cells->size(), 17)], 1);
        feature += 8;
      }
      for (const int need : {0, 1}) add(feature + need, std::min(of.line_counts[need], 40));
    }
    add(Terms::live_lines, std::clamp(own_.line_counts[2] - other_.line_counts[2], -40, 40));
    return std::max(learning::opening_phase - 8 * state_.own.size(), 0);
  }

  /// The answers to a threat, or else the dozen or so cells that make or spoil most.
  template <class Moves>
  void rank_moves(Moves& moves) const {
    constexpr int most_moves = 16;
    const auto only = [&](int cell) {
      moves.push_back({static_cast<std::int16_t>(cell), 0, true});
    };
    if (!own_.wins.empty()) return only(own_.wins.first());
    if (!other_.wins.empty()) return only(other_.wins.first());

    const bool threatened = !other_.double_fours.empty();
    const Cells near = lines_.around(state_.own | state_.other) & empty_;
    Cells cells = threatened ? other_.fours | own_.fours : own_.touched | other_.touched | near;
    if (cells.empty() || (empty_.size() <= most_moves && !threatened)) cells = empty_;
    for (const int cell : cells) {
      const int priority = 3 * worth(own_, cell) + 2 * worth(other_, cell) +
                           150 * int{near.has(cell)} + 6 * lines_.centrality()[cell];
      const bool forcing = own_.double_fours.has(cell) || own_.four_threes.has(cell) ||
                           own_.double_threes.has(cell) || other_.double_fours.has(cell);
      moves.push_back({static_cast<std::int16_t>(cell), priority, forcing});
    }
    if (moves.size() <= most_moves) return;
    std::ranges::nth_element(
        moves, moves.begin() + most_moves, std::greater{},
        [](const auto& ranked) { return ranked.priority * 512 + ranked.move; });
    moves.truncate(most_moves);
  }

 private:
  static int worth(const Shapes<Words>& of, int cell) {
    if (!of.touched.has(cell)) return 0;
    return 40 + 200 * int{of.crossings.has(cell)} + 220 * int{of.threes.has(cell)} +
           160 * int{of.fours.has(cell)} + 1000 * int{of.double_threes.has(cell)} +
           2000 * int{of.four_threes.has(cell)} + 4000 * int{of.double_fours.has(cell)};
  }

  const Lines<Words>& lines_;
  const State& state_;
  Cells empty_;
  Shapes<Words> own_;
  Shapes<Words> other_;
};

struct Evaluation : learning::LinearEvaluation<Terms::total> {
  static constexpr std::string_view format = "mnk evaluation 1";

  template <int Words>
  Score operator()(const Threats<Words>& threats) const {
    if (const std::optional<Score> forced = threats.forced_value()) return *forced;
    return of_shapes(threats);
  }
  template <int Words>
  Score of_shapes(const Threats<Words>& threats) const {
    return value([&](auto add) { return threats.describe(add); });
  }
};

const Evaluation& trained_evaluation();

}  // namespace gamesolve::mnk
