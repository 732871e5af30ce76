#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "gamesolve/core/history.hpp"
#include "gamesolve/platform/thread_pool.hpp"
#include "gamesolve/search/any_engine.hpp"
#include "gamesolve/search/iterative_deepening.hpp"
#include "gamesolve/search/typed_state.hpp"

namespace gamesolve::detail {

/// Gives one variant's estimates, on all threads, and keeps their table from position to position.
template <class R>
class Estimator {
  using State = StateOf<R>;
  static const auto& estimating(const R& rules) {
    if constexpr (HasEstimatingRules<R>) {
      return static_cast<const typename R::EstimatingRules&>(rules);
    } else {
      return rules;
    }
  }

 public:
  /// `rules` must outlive it. `proven` may be called on several threads at once.
  Estimator(const R& rules, std::size_t memory, std::function<Bounds(const State&)> proven)
      : rules_(rules), memory_(memory), proven_(std::move(proven)) {}

  /// `network` stands in for a missing `evaluate`, and may be null.
  std::vector<Estimate> estimate(const Position& position, const EstimateRequest& request,
                                 const std::shared_ptr<const guide::Network>& network) {
    if (std::exchange(network_, network) != network) was_private_ = true;
    const auto& rules = estimating(rules_);
    const State& root = typed(position.state());
    std::vector<std::uint64_t> drawn = {hash_of(rules, root)};
    SearchSetting<State> setting{.proven = request.uses_proofs ? &proven_ : nullptr,
                                 .drawn = &drawn,
                                 .plies_left = position.plies_left().value_or(INT_MAX)};
    if (position.has_draw_rules()) {
      const History& history = *position.history();
      setting.clock_left = history.rules().claim_clock - history.clock;
      for (const AnyState* state : history.repeated())
        drawn.push_back(hash_of(rules, typed(*state)));
    }
    EstimateTable& table = table_for(request, setting);

    std::vector<Estimate> estimates;
    std::atomic<bool> over = false;
    std::atomic<std::uint64_t> nodes = 0;
    run_in_parallel(request.threads, over, [&](int index) {
      const auto stop = [&](std::uint64_t own) {
        return index == 0 ? request.limits.reached(own) : over.load();
      };
      guide::Reader reader;
      reader.use(network);
      SearchSetting<State> own = setting;
      if (reader) own.reader = &reader;
      IterativeDeepening<std::remove_cvref_t<decltype(rules)>> search(rules, table, own, root,
                                                                      stop);
      const auto& moves = search.run(request.depth, request.all);
      nodes += search.nodes();
      if (index != 0) return;
      over = true;
      for (std::size_t i = 0; i < (request.all ? moves.size() : 1); ++i)
        estimates.push_back(search.estimate_of(moves[i]));
    });
    for (Estimate& estimate : estimates) estimate.nodes = nodes;
    return estimates;
  }

 private:
  static const State& typed(const AnyState& state) {
    return static_cast<const TypedState<R>&>(state).value();
  }

  /// A search to a given depth starts afresh, so that it repeats and sees no further. So does one
  /// near a counter's end, whose draws hold for no other position.
  EstimateTable& table_for(const EstimateRequest& request, const SearchSetting<State>& setting) {
    constexpr int near = 40;
    const bool has_depth = request.depth < EstimateTable::deepest;
    // Clearing a large table would take much of a short search.
    const bool is_short = request.limits.time_left().value_or(Seconds(1)) < Seconds(0.4);
    const int bits = has_depth ? std::min(6 + 2 * request.depth, 22) : is_short ? 22 : 24;
    const std::size_t bytes =
        std::max(std::min(memory_, std::size_t{1} << bits), has_depth ? 0 : bytes_);
    const bool is_private = has_depth || std::min(setting.plies_left, setting.clock_left) < near;
    if (!table_ || bytes != bytes_) {
      table_.reset();
      table_ = std::make_unique<EstimateTable>(bytes);
    } else if (is_private || was_private_) {
      table_->clear();
    }
    bytes_ = bytes;
    was_private_ = is_private;
    return *table_;
  }

  const R& rules_;
  std::size_t memory_;
  std::function<Bounds(const State&)> proven_;
  std::shared_ptr<const guide::Network> network_;  ///< whose values are in the table
  std::unique_ptr<EstimateTable> table_;
  std::size_t bytes_ = 0;
  bool was_private_ = false;
};

}  // namespace gamesolve::detail
