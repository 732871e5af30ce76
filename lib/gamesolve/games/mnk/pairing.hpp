#pragma once

#include <algorithm>
#include <climits>

#include "gamesolve/games/mnk/lines.hpp"

namespace gamesolve::mnk {

/// Gives each line a pair of its gaps, no two pairs overlapping. A defender who answers a move in
/// a pair with its other cell then blocks every line. One pair may serve several lines.
template <int Words>
class Pairing {
 public:
  using Cells = CellSet<Words>;
  using LineSet = CellSet<Words == 1 ? 1 : 2>;
  /// No pairing is sought for more.
  static constexpr int most_lines = 8 * sizeof(LineSet);

  explicit Pairing(const LineList<Words>& lines) : lines_(lines) {
    if (lines.size() > most_lines) return;
    for (int line = 0; line < lines.size(); ++line) {
      all_ |= LineSet::of(line);
      for (const int cell : lines[line]) through_[cell] |= LineSet::of(line);
    }
  }

  /// How many lines the best attempt leaves without a pair, if the defender has `taken` too.
  int unpaired(const Cells& taken = {}) {
    if (lines_.size() > most_lines) return most_lines;
    LineSet open = all_;
    for (const int cell : taken) open -= through_[cell];
    for (const int line : open) urgency_[line] = 1;
    int fewest = most_lines;
    // The nearer a miss, the more attempts it gets.
    for (int round = 0; fewest > 0 && round * fewest * fewest < patience; ++round) {
      fewest = std::min(fewest, attempt(open));
    }
    return fewest;
  }

 private:
  static constexpr int patience = 8;
  using ByLine = std::array<int, most_lines>;

  /// Serves the most pressed line first, with the pair that others will miss least. A line that
  /// goes without is more urgent in the next attempt.
  int attempt(LineSet open) {
    Cells used;
    int failures = 0;
    ByLine pressure{};
    for (const int line : open) pressure[line] = urgency_[line] << 14 >> lines_[line].size();
    while (!open.empty()) {
      int top = 0;
      for (const int line : open) top = std::max(top, pressure[line] * most_lines + line);
      const int line = top % most_lines;
      const Cells free = lines_[line] - used;
      if (free.size() < 2) {
        ++failures;
        ++urgency_[line];
        open = open.without(line);
        continue;
      }
      const auto [first, second] = cheapest_pair(free, open, pressure);
      used = used.with(first).with(second);
      open -= through_[first] & through_[second];
      for (const int other : (through_[first] | through_[second]) & open) pressure[other] *= 2;
    }
    return failures;
  }

  std::array<int, 2> cheapest_pair(const Cells& free, const LineSet& open,
                                   const ByLine& pressure) const {
    const auto pressure_on = [&](const LineSet& set) {
      int sum = 0;
      for (const int line : set& open) sum += pressure[line];
      return sum;
    };
    FixedList<std::array<int, 2>, max_side> seen;
    std::array<int, 2> pair{};
    int least = INT_MAX;
    for (const int cell : free) {
      const int demand = pressure_on(through_[cell]);
      for (const auto [other, other_demand] : seen) {
        const int served = pressure_on(through_[cell] & through_[other]);
        if (const int cost = demand + other_demand - 4 * served; cost < least) {
          least = cost;
          pair = {cell, other};
        }
      }
      seen.push_back({cell, demand});
    }
    return pair;
  }

  const LineList<Words>& lines_;
  LineSet all_;
  std::array<LineSet, 64 * Words> through_{};
  ByLine urgency_;
};

}  // namespace gamesolve::mnk
