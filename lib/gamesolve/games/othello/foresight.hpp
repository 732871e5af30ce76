#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "gamesolve/games/othello/hints.hpp"
#include "gamesolve/search/estimate_table.hpp"

namespace gamesolve::othello {

/// Adds the hints that come from depth-limited searches. They only order moves and pick the
/// root's first target.
class ForesightedRules : public HintedRules {
 public:
  static constexpr int memory_share = 6;

  using EstimatingRules = HintedRules;
  using HintedRules::HintedRules;
  static Result<ForesightedRules> create(const Setup& setup);

  void prepare(const State& root, const Effort& effort);
  std::unique_ptr<Savable> saved_tables(std::size_t memory);
  Score first_target(const State& root) const;

  bool near_end(const State& state) const { return empties(state) <= last_squares; }

  void order(const State& state, Score target, Children& children) const {
    if (empties(state) >= searches_from && !state.hopeless && estimates_) {
      return order_by_search(state, target, children);
    }
    HintedRules::order(state, target, children);
  }

 private:
  static constexpr int searches_from = 15;

  bool is_estimated(const State& root) const;
  int estimate(const State& root, std::uint64_t budget, const std::function<bool()>& stop) const;
  Move hash_move(const State& state, int bound, int depth) const;
  void order_by_search(const State& state, Score target, Children& children) const;

  std::shared_ptr<detail::EstimateTable> estimates_;
};

}  // namespace gamesolve::othello
