#pragma once

#include <vector>

#include "gamesolve/minesweeper/counting/region.hpp"

// Sums over layouts, in any kind of number.
namespace gamesolve::minesweeper::detail {

/// For each vertex, the layouts of the boxes that follow it.
template <class Number>
void count_paths(const Region& region, std::vector<Number>& paths) {
  paths.assign(region.vertices, Number(0));
  paths[0] = Number(1);
  for (const Region::Arc& arc : region.arcs) paths[arc.from] += paths[arc.to] * Number(arc.ways);
}

/// The layouts of several regions together, by their total of mines. Regions are joined in pairs,
/// then the pairs in pairs, so thousands of them need little memory.
template <class Number>
class Product {
 public:
  void clear() {
    parts_.clear();
    counts_.clear();
  }
  void add(const Totals& totals, const std::vector<Number>& paths) {
    parts_.push_back({totals.least, totals.length, static_cast<int>(counts_.size())});
    for (int i = 0; i < totals.length; ++i) counts_.push_back(paths[totals.offset + i]);
  }
  /// Call once, after the last add().
  void join(const Budget& budget) {
    if (parts_.empty()) {
      parts_.push_back({0, 1, 0});
      counts_.push_back(Number(1));
    }
    leaves_ = static_cast<int>(parts_.size());
    for (int pair = 0; pair < leaves_ - 1; ++pair) {
      const Totals a = parts_[2 * pair];
      const Totals b = parts_[2 * pair + 1];
      parts_.push_back(
          {a.least + b.least, a.length + b.length - 1, static_cast<int>(counts_.size())});
      counts_.resize(counts_.size() + parts_.back().length, Number(0));
      for_each_term(pair, budget,
                    [&](int i, int j, int sum) { counts_[sum] += counts_[i] * counts_[j]; });
    }
  }

  const Totals& whole() const { return parts_.back(); }
  const Totals& part(int index) const { return parts_[index]; }
  /// Indexed by the offsets of whole() and part().
  const std::vector<Number>& counts() const { return counts_; }

  /// Given a weight for each total of the whole, works out what each total of each part weighs.
  void share_out(std::vector<Number>& weights, const Budget& budget) const {
    for (int pair = leaves_ - 2; pair >= 0; --pair) {
      for_each_term(pair, budget, [&](int i, int j, int sum) {
        weights[i] += weights[sum] * counts_[j];
        weights[j] += weights[sum] * counts_[i];
      });
    }
  }

  /// Divides a total among the parts. `pick(n, weight_of)` chooses one of n by weight.
  template <class Pick>
  std::vector<int> divide(int total, Pick pick) const {
    std::vector<int> mines(parts_.size(), total);
    for (int pair = leaves_ - 2; pair >= 0; --pair) {
      const Totals a = parts_[2 * pair];
      const Totals b = parts_[2 * pair + 1];
      const int spare = mines[leaves_ + pair] - a.least - b.least;
      const int taken = pick(a.length, [&](int i) {
        const int j = spare - i;
        return j < 0 || j >= b.length ? Number(0) : counts_[a.offset + i] * counts_[b.offset + j];
      });
      mines[2 * pair] = a.least + taken;
      mines[2 * pair + 1] = b.least + spare - taken;
    }
    return mines;
  }

 private:
  template <class Visit>
  void for_each_term(int pair, const Budget& budget, Visit visit) const {
    const Totals a = parts_[2 * pair];
    const Totals b = parts_[2 * pair + 1];
    const int sum = parts_[leaves_ + pair].offset;
    for (int i = 0; i < a.length; ++i) {
      if (b.length > 64) budget.check();
      for (int j = 0; j < b.length; ++j) visit(a.offset + i, b.offset + j, sum + i + j);
    }
  }

  std::vector<Totals> parts_;  ///< the regions; then part `leaves_ + n` joins 2n and 2n + 1
  std::vector<Number> counts_;
  int leaves_ = 0;
};

}  // namespace gamesolve::minesweeper::detail
