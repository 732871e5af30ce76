#pragma once

#include <algorithm>
#include <deque>

#include "gamesolve/minesweeper/counting/chances.hpp"
#include "gamesolve/minesweeper/counting/counter.hpp"
#include "gamesolve/minesweeper/counting/tally.hpp"

namespace gamesolve::minesweeper::detail {

/// The half of a Counter that counts a field as it stands: each region alone, then all together
/// with the loose cells. The other half, in counter.cpp, answers questions from what this keeps.
template <class Number>
class Census : public Counter {
 public:
  explicit Census(const Budget& budget) : budget_(budget) {}

  bool count(Field& field) override {
    field_ = &field;
    contradiction_.reset();
    chances_.assign(field.extent(), -1);
    homes_.resize(field.extent());
    if (!find_regions()) return false;
    product_.clear();
    for (int i = 0; i < used_; ++i) product_.add(parts_[i].region.starts[0], parts_[i].paths);
    product_.join(budget_);
    weigh_loose(0, 0);
    if (!weigh_whole({0, 1, 0}, &one_)) return false;
    total_ = current_total_;
    product_.share_out(weights_, budget_);
    for (int i = 0; i < used_; ++i) {
      Part& part = parts_[i];
      const auto first = weights_.begin() + product_.part(i).offset;
      part.weights.assign(first, first + product_.part(i).length);
      set_chances(part, part.region.starts[0], part.weights.data());
      part.chances.clear();
      for (const Region::Box& box : part.region.boxes) part.chances.push_back(box.chance);
    }
    log_layouts_ = log_total();
    base_ = {loose_chance_, loose_cells_, log_layouts_};
    return true;
  }

  double log_layouts() const override { return log_layouts_; }

  double log_layouts(int region) const override {
    const Totals& starts = parts_[region].region.starts[0];
    Number sum(0);
    for (int i = 0; i < starts.length; ++i) sum += parts_[region].paths[starts.offset + i];
    return logarithm(sum);
  }

 protected:
  struct Part {
    Region region;
    std::vector<Number> paths;
    std::vector<Number> weights;  ///< for each total: the ways to fill the rest of the board
    std::vector<double> chances;  ///< of the boxes, with nothing supposed
    bool replaced = false;
  };
  struct Home {
    int part;
    int box;
  };
  bool find_regions() {
    builder_.reset(*field_);
    current_.clear();
    used_ = 0;
    loose_cells_ = field_->unknown_cells();
    std::size_t arcs = 0;
    for (const int clue : field_->clues()) {
      if (builder_.has_taken(clue)) continue;
      if (used_ == std::ssize(parts_)) parts_.emplace_back();
      Region& region = parts_[used_].region;
      builder_.build(*field_, clue, budget_, region);
      if (region.starts[0].length == 0) {
        contradiction_ = builder_.blamed();
        return false;
      }
      arcs += region.arcs.size();
      if (arcs > 4096) budget_.check(48 * arcs);
      count_paths(region, parts_[used_].paths);
      for (int b = 0; b < std::ssize(region.boxes); ++b) {
        for (const int cell : region.cells_of(region.boxes[b])) homes_[cell] = {used_, b};
      }
      loose_cells_ -= static_cast<int>(region.cells.size());
      current_.push_back(&region);
      ++used_;
    }
    return true;
  }

  /// The ways to fill the loose cells, in proportion, for each total that the product and a
  /// supposed region with from `least` to `most` mines can reach.
  void weigh_loose(int least, int most) {
    own_least_ = least;
    most_loose_mines_ = field_->mines_left() - product_.whole().least - least;
    loose_ways_.assign(product_.whole().length + most - least, Number(0));
    Number ways(1);
    for (int i = std::max(0, most_loose_mines_ - loose_cells_); i < std::ssize(loose_ways_); ++i) {
      const int mines = most_loose_mines_ - i;
      if (mines < 0) break;
      loose_ways_[i] = ways;
      ways = ways * Number(static_cast<double>(mines) / (loose_cells_ - mines + 1));
    }
  }

  /// Sets the loose chance and the weights of the product's totals, given the supposed region's
  /// layouts. False if there is no layout.
  bool weigh_whole(const Totals& own, const Number* own_counts) {
    const Totals whole = product_.whole();
    weights_.assign(product_.counts().size(), Number(0));
    Number mined(0);
    Number clear(0);
    current_total_ = Number(0);
    for (int i = 0; i < whole.length; ++i) {
      for (int j = 0; j < own.length; ++j) {
        const int index = i + j + own.least - own_least_;
        if (is_zero(loose_ways_[index])) continue;
        const Number weight = own_counts[j] * loose_ways_[index];
        const Number layouts = weight * product_.counts()[whole.offset + i];
        weights_[whole.offset + i] += weight;
        current_total_ += layouts;
        mined += layouts * Number(most_loose_mines_ - index);
        clear += layouts * Number(loose_cells_ - most_loose_mines_ + index);
      }
    }
    loose_chance_ = share(mined, clear);
    return !is_zero(current_total_);
  }

  /// Undoes the proportion in which weigh_loose() works.
  double log_total() const {
    const int mines = std::min(most_loose_mines_, loose_cells_);
    return logarithm(total_) + log_factorial(loose_cells_) - log_factorial(mines) -
           log_factorial(loose_cells_ - mines);
  }

  double log_factorial(int n) const {
    for (int i = static_cast<int>(log_factorials_.size()); i <= n; ++i) {
      log_factorials_.push_back(log_factorials_.back() + std::log(i));
    }
    return log_factorials_[n];
  }

  void publish(const Region& region, Region::Box& box, double box_chance) {
    box.chance = box_chance;
    for (const int cell : region.cells_of(box)) chances_[cell] = box_chance;
  }

  void set_chances(Part& part, const Totals& starts, const Number* weights) {
    scratch_.assign(part.region.vertices, Number(0));
    std::copy_n(weights, starts.length, scratch_.begin() + starts.offset);
    for (Region::Box& box : part.region.boxes) {
      publish(part.region, box, chance_in_box(part.region, box, part.paths, scratch_));
    }
  }

  const Budget budget_;
  const Number one_{1};
  Field* field_ = nullptr;
  RegionBuilder builder_;
  std::deque<Part> parts_;  ///< the first `used_`; the rest keep their memory for later
  int used_ = 0;
  std::vector<Home> homes_;  ///< by cell
  Product<Number> product_;
  std::vector<Number> weights_;
  std::vector<Number> loose_ways_;
  std::vector<Number> scratch_;
  mutable std::vector<double> log_factorials_{0};
  int own_least_ = 0;
  int most_loose_mines_ = 0;
  Number total_{};
  Number current_total_{};
  double log_layouts_ = 0;

  struct {
    double loose_chance;
    int loose_cells;
    double log_layouts;
  } base_{};
};

}  // namespace gamesolve::minesweeper::detail
