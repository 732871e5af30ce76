#include "gamesolve/minesweeper/counting/counter.hpp"

#include <algorithm>
#include <deque>

#include "gamesolve/minesweeper/counting/chances.hpp"
#include "gamesolve/minesweeper/counting/tally.hpp"

namespace gamesolve::minesweeper::detail {
namespace {

/// A board of n cells has fewer than 2^n layouts, and a double reaches 2^1023.
constexpr int most_cells_for_double = 1000;

/// With more loose cells than this, one more number hardly moves the chances in other regions.
constexpr int plenty_loose = 60;

template <class Number>
class CounterIn final : public Counter {
 public:
  explicit CounterIn(const Budget& budget) : budget_(budget) {}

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

  double joint_chance(std::span<const int> mines, std::span<const int> safe) override {
    FixedList<Demand, 8> demands;
    double joint = 1;
    for (const bool mine : {true, false}) {
      for (const int cell : mine ? mines : safe) {
        if (is_loose(cell)) {
          joint *= mine ? loose_chance_ : 1 - loose_chance_;
        } else {
          demands.push_back({homes_[cell], cell, mine});
        }
      }
    }
    for (const Demand& demand : demands) {
      const auto alike = [&](const Demand& other) { return other.home.part == demand.home.part; };
      if (std::find_if(demands.begin(), demands.end(), alike) != &demand) continue;
      if (std::count_if(demands.begin(), demands.end(), alike) > 1) {
        joint *= chance_within(demand.home.part, demands);
      } else {
        joint *= demand.mine ? chances_[demand.cell] : 1 - chances_[demand.cell];
      }
    }
    return joint;
  }

  std::vector<int> sample(Random& random) const override {
    const auto pick = [&](int options, auto weight_of) {
      return pick_by_weight(options, weight_of, random);
    };
    const Totals whole = product_.whole();
    const int total = whole.least + pick(whole.length, [&](int i) {
                        return product_.counts()[whole.offset + i] * loose_ways_[i];
                      });
    const std::vector<int> shares = product_.divide(total, pick);
    std::vector<int> mines;
    for (int i = 0; i < used_; ++i)
      sample_region(parts_[i].region, parts_[i].paths, shares[i], random, mines);
    std::vector<int> loose;
    field_->for_each_unknown([&](int cell) {
      if (is_loose(cell)) loose.push_back(cell);
    });
    scatter(loose, field_->mines_left() - total, random, mines);
    return mines;
  }

  std::array<double, 9> suppose_safe(int cell) override {
    supposed_cell_ = cell;
    log_safe_ = base_.log_layouts + std::log1p(-chance(cell));
    newly_bound_.clear();
    for (int i = 0; i < used_; ++i) parts_[i].replaced = false;
    const auto absorb = [&](int near) {
      if (is_loose(near)) {
        newly_bound_.push_back(near);
      } else {
        parts_[homes_[near].part].replaced = true;
      }
    };
    absorb(cell);
    field_->for_each(cell, (*field_)[cell].unknown, absorb);
    loose_cells_ -= static_cast<int>(newly_bound_.size());
    field_->toggle_supposed(cell);
    builder_.build_supposed(*field_, cell, budget_, supposed_.region);
    count_paths(supposed_.region, supposed_.paths);

    current_.assign(1, &supposed_.region);
    product_.clear();
    for (int i = 0; i < used_; ++i) {
      if (parts_[i].replaced) continue;
      current_.push_back(&parts_[i].region);
      product_.add(parts_[i].region.starts[0], parts_[i].paths);
    }
    product_.join(budget_);
    return chances_of_counts();
  }

  void suppose_count(int mines) override {
    const Totals& starts = supposed_.region.starts[mines];
    weigh_whole(starts, &supposed_.paths[starts.offset]);
    log_layouts_ = log_safe_ + std::log(ratio(current_total_, supposed_total_));
    set_chances(supposed_, starts, &supposed_.weights[starts.least - own_least_]);
    if (loose_cells_ > plenty_loose) return;
    product_.share_out(weights_, budget_);
    for (int i = 0, leaf = 0; i < used_; ++i) {
      if (parts_[i].replaced) continue;
      const Totals& totals = product_.part(leaf++);
      if (totals.length > 1)
        set_chances(parts_[i], parts_[i].region.starts[0], &weights_[totals.offset]);
    }
  }

  void retract() override {
    field_->toggle_supposed(supposed_cell_);
    for (const int cell : newly_bound_) chances_[cell] = -1;
    current_.clear();
    for (int i = 0; i < used_; ++i) {
      Region& region = parts_[i].region;
      current_.push_back(&region);
      if (!parts_[i].replaced && loose_cells_ > plenty_loose) continue;
      for (std::size_t b = 0; b < region.boxes.size(); ++b)
        publish(region, region.boxes[b], parts_[i].chances[b]);
    }
    loose_chance_ = base_.loose_chance;
    loose_cells_ = base_.loose_cells;
    log_layouts_ = base_.log_layouts;
  }

 private:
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
  struct Demand {
    Home home;
    int cell;
    bool mine;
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

  std::array<double, 9> chances_of_counts() {
    int least = field_->extent();
    int most = 0;
    for (const Totals& starts : supposed_.region.starts) {
      if (starts.length == 0) continue;
      least = std::min(least, starts.least);
      most = std::max(most, starts.least + starts.length - 1);
    }
    weigh_loose(least, most);
    const Totals whole = product_.whole();
    supposed_.weights.assign(most - least + 1, Number(0));
    for (int j = 0; j <= most - least; ++j) {
      for (int i = 0; i < whole.length; ++i) {
        supposed_.weights[j] += product_.counts()[whole.offset + i] * loose_ways_[i + j];
      }
    }
    std::array<Number, 9> layouts{};
    supposed_total_ = Number(0);
    for (int mines = 0; mines <= 8; ++mines) {
      const Totals& starts = supposed_.region.starts[mines];
      for (int j = 0; j < starts.length; ++j) {
        layouts[mines] +=
            supposed_.paths[starts.offset + j] * supposed_.weights[starts.least - least + j];
      }
      supposed_total_ += layouts[mines];
    }
    std::array<double, 9> chances{};
    for (int mines = 0; mines <= 8; ++mines)
      chances[mines] = ratio(layouts[mines], supposed_total_);
    return chances;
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

  double chance_within(int index, const FixedList<Demand, 8>& demands) {
    const Part& part = parts_[index];
    count_paths_where(part.region, scratch_, [&](int box) {
      Fixed fixed;
      for (const Demand& demand : demands) {
        const bool here = demand.home.part == index && demand.home.box == box;
        fixed.cells += here;
        fixed.mines += here && demand.mine;
      }
      return fixed;
    });
    const Totals& starts = part.region.starts[0];
    Number layouts(0);
    for (int i = 0; i < starts.length; ++i)
      layouts += scratch_[starts.offset + i] * part.weights[i];
    return ratio(layouts, total_);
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
  Part supposed_;
  int supposed_cell_ = 0;
  std::vector<int> newly_bound_;
  Number supposed_total_{};
  double log_safe_ = 0;
};

}  // namespace

std::unique_ptr<Counter> Counter::make(Size size, const Budget& budget) {
  if (size.cells() <= most_cells_for_double) return std::make_unique<CounterIn<double>>(budget);
  return std::make_unique<CounterIn<Wide>>(budget);
}

bool Counter::mark_certain(Field& field) const {
  const int before = field.unknown_cells();
  const auto mark = [&](int cell) {
    if (chance(cell) == 0) field.mark_safe(cell);
    if (chance(cell) == 1) field.mark_mine(cell);
  };
  if (loose_cells_ > 0 && (loose_chance_ == 0 || loose_chance_ == 1)) {
    field.for_each_unknown(mark);
  } else {
    for (const Region* region : current_)
      std::for_each(region->cells.begin(), region->cells.end(), mark);
  }
  return field.unknown_cells() < before;
}

}  // namespace gamesolve::minesweeper::detail
