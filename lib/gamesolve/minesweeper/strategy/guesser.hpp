#pragma once

#include <vector>

#include "gamesolve/minesweeper/strategy/features.hpp"

namespace gamesolve::minesweeper::detail {

/// How many cells get a close look.
struct Breadth {
  int most = 8;
  float margin = 0.05F;  ///< how far a glance may put one behind the first, as a logarithm
};

/// Chooses a guess where there are too many layouts to search. For each promising cell it counts
/// the layouts behind every number that the cell could show, and judges those positions.
class Guesser {
 public:
  struct Option {
    int cell = 0;
    float promise = 0;  ///< by a glance
    double value = 0;   ///< the judged chance of winning; 0 for a cell that would tell nothing
    int safer = 0;      ///< a safer cell that is safe whenever this one is, or 0
  };

  Guesser(Counter& counter, const Judgement& judgement)
      : counter_(counter), judgement_(judgement) {}

  /// The counter must have counted the field and found no cell certain.
  void prepare(const Field& field, const std::vector<Trap>& traps);
  Option choose(Breadth breadth);

  /// The cells worth a glance, most promising first.
  std::vector<Option>& options() { return options_; }
  const Describer& describer() const { return describer_; }
  /// Fills in `value` and `safer`.
  void appraise(Option& option);
  /// The position after a cell shows this many mines among its unknown neighbours.
  Outlook outlook_after(int cell, int mines);

 private:
  void list_options();

  Counter& counter_;
  const Judgement& judgement_;
  const Field* field_ = nullptr;
  Describer describer_;
  std::vector<Option> options_;
  std::vector<char> near_bound_;  ///< by cell
  std::vector<int> always_safe_;
};

}  // namespace gamesolve::minesweeper::detail
