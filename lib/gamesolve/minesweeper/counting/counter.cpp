#include "gamesolve/minesweeper/counting/counter.hpp"

#include <algorithm>

#include "gamesolve/minesweeper/counting/census.hpp"

namespace gamesolve::minesweeper::detail {
namespace {

/// A board of n cells has fewer than 2^n layouts, and a double reaches 2^1023.
constexpr int most_cells_for_double = 1000;

/// With more loose cells than this, one more number hardly moves the chances in other regions.
constexpr int plenty_loose = 60;

/// Answers what would follow if cells were safe or mined, mostly without counting again.
template <class Number>
class CounterIn final : public Census<Number> {
  using Base = Census<Number>;
  using Base::base_, Base::budget_, Base::builder_, Base::chance, Base::chances_, Base::current_,
      Base::current_total_, Base::field_, Base::homes_, Base::is_loose, Base::log_layouts_,
      Base::loose_cells_, Base::loose_chance_, Base::loose_ways_, Base::own_least_, Base::parts_,
      Base::product_, Base::publish, Base::scratch_, Base::set_chances, Base::total_, Base::used_,
      Base::weigh_loose, Base::weigh_whole, Base::weights_;
  using typename Base::Home, typename Base::Part;

 public:
  using Base::Base;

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
  struct Demand {
    Home home;
    int cell;
    bool mine;
  };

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
