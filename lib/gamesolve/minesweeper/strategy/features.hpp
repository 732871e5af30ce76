#pragma once

#include <cmath>
#include <vector>

#include "gamesolve/minesweeper/strategy/network.hpp"
#include "gamesolve/minesweeper/strategy/traps.hpp"

namespace gamesolve::minesweeper::detail {

/// The input of a network, and the logarithm of the heuristic baseline that it corrects.
template <class Net>
struct Description {
  typename Net::Input input{};
  float baseline = 0;

  float log_value(const Net& network) const { return baseline + network(input); }
};

using Glance = Description<decltype(Judgement::glance)>;
using Outlook = Description<decltype(Judgement::outlook)>;

/// Describes a position that needs a guess, and those that a guess may lead to. The weights in
/// Judgement fit these descriptions: to change one is to train again.
class Describer {
 public:
  /// All three must outlive their use here.
  void prepare(const Field& field, const Counter& counter, const std::vector<Trap>& traps);

  /// The logarithm of the cell's safety, raised where a mine there would often mean a lost coin
  /// toss later anyway.
  double log_safety(int cell) const { return std::log1p(-counter_->chance(cell)) + relief(cell); }
  double relief(int cell) const { return reliefs_[cell].as_cell + reliefs_[cell].as_wall; }
  /// A cell before it is uncovered.
  Glance glance(int cell) const;

  /// Call when the counter has supposed a cell safe, before outlook().
  void focus(int cell);
  /// The position that the counter now supposes.
  Outlook outlook();
  /// The cells that the last outlook() found safe.
  const std::vector<int>& safe_cells() const { return safe_cells_; }

 private:
  struct Relief {
    float as_cell = 0;
    float as_wall = 0;
  };
  struct Surroundings;
  struct Survey;

  Surroundings surroundings(int cell) const;
  Survey survey();
  double trap_loss_now() const;
  int loose_corners() const;

  const Field* field_ = nullptr;
  const Counter* counter_ = nullptr;
  const std::vector<Trap>* traps_ = nullptr;
  std::vector<Relief> reliefs_;      ///< by cell
  std::vector<double> trap_shapes_;  ///< each trap's loss over a guess at it from single cells
  double trap_loss_ = 0;
  double least_risk_ = 0;
  int rim_cells_ = 0;
  int focus_ = 0;
  std::vector<char> exposed_;  ///< by box, in the counter's order: does it touch a loose cell?
  std::vector<int> safe_cells_;
};

}  // namespace gamesolve::minesweeper::detail
