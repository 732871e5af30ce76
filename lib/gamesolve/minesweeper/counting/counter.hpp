#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gamesolve/core/random.hpp"
#include "gamesolve/minesweeper/counting/region.hpp"

namespace gamesolve::minesweeper::detail {

/// The chance of a mine in each unknown cell of a field, from a count of all its layouts.
/// Cells that touch no number are called loose. Throws OverBudget.
class Counter {
 public:
  /// One whose numbers have the range for a board of this size.
  static std::unique_ptr<Counter> make(Size size, const Budget& budget);
  virtual ~Counter() = default;

  /// False if no layout fits. The field must have been through deduce(), and outlive its use here.
  virtual bool count(Field& field) = 0;
  /// After a failed count: a number that cannot be met, unless it is the total that cannot.
  std::optional<int> contradiction() const { return contradiction_; }

  /// Exactly 0 or 1 only where that is certain.
  double chance(int cell) const { return is_loose(cell) ? loose_chance_ : chances_[cell]; }
  bool is_loose(int cell) const { return chances_[cell] < 0; }
  double loose_chance() const { return loose_chance_; }
  int loose_cells() const { return loose_cells_; }
  const std::vector<Region*>& regions() const { return current_; }
  /// The natural logarithm of the number of layouts.
  virtual double log_layouts() const = 0;
  virtual double log_layouts(int region) const = 0;
  /// Marks the cells that are certain, and tells whether there were any.
  bool mark_certain(Field& field) const;

  /// The chance that all these cells are as stated. It is exact if they lie in one region.
  virtual double joint_chance(std::span<const int> mines, std::span<const int> safe) = 0;
  /// The mines of one layout, each as likely as any other. Nothing may be supposed since count().
  virtual std::vector<int> sample(Random& random) const = 0;

  /// Supposes that a cell is uncovered and safe, and gives the chance of each count of mines among
  /// its unknown neighbours. After suppose_count(), the chances and regions are those that would
  /// follow, until retract(). While many cells are loose, distant regions are left as they were.
  virtual std::array<double, 9> suppose_safe(int cell) = 0;
  virtual void suppose_count(int mines) = 0;
  virtual void retract() = 0;

 protected:
  std::vector<double> chances_;  ///< by cell; negative if loose
  std::vector<Region*> current_;
  double loose_chance_ = 0;
  int loose_cells_ = 0;
  std::optional<int> contradiction_;
};

}  // namespace gamesolve::minesweeper::detail
