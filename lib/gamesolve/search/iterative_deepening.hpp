#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "gamesolve/core/limits.hpp"
#include "gamesolve/search/depth_limited.hpp"
#include "gamesolve/search/estimate.hpp"

namespace gamesolve::detail {

/// One thread's search of a root at ever greater depths, for its best move or for all of them.
template <class R>
class IterativeDeepening {
 public:
  using State = typename R::State;
  using Move = typename R::Move;

  struct RootMove {
    Child<State, Move> child;
    bool is_plausible;  ///< among the game's ranked moves
    int value = -unbounded;
    int depth = 0;
  };

  /// `stop` is told this thread's nodes. The first iteration always ends, whatever it says.
  IterativeDeepening(const R& rules, EstimateTable& table, SearchSetting<State> setting,
                     const State& root, std::function<bool(std::uint64_t)> stop)
      : rules_(rules),
        root_(root),
        stop_([this, stop = std::move(stop)] { return depth_ > 1 && stop(search_.nodes()); }),
        search_(rules, table, selective(std::move(setting))) {}

  std::uint64_t nodes() const { return search_.nodes(); }

  /// Best first. Unless `all`, only the first has a true value.
  const std::vector<RootMove>& run(int deepest, bool all) {
    list_moves(all);
    for (depth_ = 1; depth_ <= std::min(deepest, DepthLimited<R>::deepest); ++depth_) {
      all ? value_every_move() : find_best_move();
      const int best = moves_.front().value;
      const bool is_plain = !all && is_decisive<R>(best) && ++decisive_iterations_ > 3;
      if (search_.stopped() || is_plain || stop_()) break;
    }
    return moves_;
  }

  Estimate estimate_of(const RootMove& move) const {
    const double odds = std::exp2(
        std::clamp(static_cast<double>(move.value) / odds_unit(rules_, root_), -60.0, 60.0));
    Estimate estimate{.move = rules_.move_name(root_, move.child.move),
                      .depth = move.depth,
                      .expectation = odds / (1 + odds),
                      .value = move.value,
                      .nodes = nodes()};
    if (scoring_of<R> == Scoring::margin)
      estimate.score = static_cast<double>(move.value) / evaluation_scale;
    estimate.line = {estimate.move};
    for (State state = move.child.state;
         std::ssize(estimate.line) < move.depth && !rules_.result(state);) {
      const std::optional<Move> next = search_.table_move(state);
      if (!next) break;
      estimate.line.push_back(rules_.move_name(state, *next));
      state = rules_.play(state, *next);
    }
    return estimate;
  }

 private:
  SearchSetting<State> selective(SearchSetting<State> setting) {
    setting.stop = &stop_;
    setting.nodes_between_checks = 256;
    if constexpr (scoring_of<R> == Scoring::margin && HasEvaluate<R>) {
      setting.probcut_margin = odds_unit(rules_, root_) + 2 * evaluation_scale;
    } else {
      history_ = std::make_unique<MoveHistory>();
      setting.history = history_.get();
    }
    return setting;
  }

  void list_moves(bool all) {
    RankedMoves<R> ranked = search_.ranked_moves(root_);
    std::ranges::stable_sort(ranked, std::greater{}, [](const auto& each) {
      return std::pair(each.is_tactical, each.priority);
    });
    for (const auto& each : ranked) moves_.push_back({search_.child_of(root_, each.move), true});
    if (!all || !HasRankMoves<R>) return;
    for (const Move& move : rules_.legal_moves(root_)) {
      const Child<State, Move> child = search_.child_of(root_, move);
      const auto is_same = [&](const RootMove& listed) {
        return rules_.key(listed.child.state) == rules_.key(child.state) &&
               rules_.move_name(root_, listed.child.move) == rules_.move_name(root_, move);
      };
      if (std::ranges::none_of(moves_, is_same)) moves_.push_back({child, false});
    }
  }

  int value_of(const RootMove& move, int depth, int alpha, int beta) {
    if (const std::optional<int> over = search_.final_value(move.child)) return *over;
    return search_.value(root_, move.child, depth - 1, alpha, beta);
  }

  int aspiration_search(const RootMove& move, int depth) {
    if (depth < 4 || is_decisive<R>(move.value))
      return value_of(move, depth, -unbounded, unbounded);
    const int radius = odds_unit(rules_, root_) / 2 + 1;
    const int first = value_of(move, depth, move.value - radius, move.value + radius);
    if (first <= move.value - radius) return value_of(move, depth, -unbounded, first + 1);
    return first >= move.value + radius ? value_of(move, depth, first - 1, unbounded) : first;
  }

  /// A move that overtakes the first counts even if the iteration is cut short.
  void find_best_move() {
    for (auto move = moves_.begin(); move != moves_.end(); ++move) {
      const int best = moves_.front().value;
      const bool is_first = move == moves_.begin();
      int value =
          is_first ? aspiration_search(*move, depth_) : value_of(*move, depth_, best, best + 1);
      const bool overtakes = !is_first && value > best && !search_.stopped();
      if (overtakes) {
        const int exact = value_of(*move, depth_, best, unbounded);
        if (!search_.stopped()) value = exact;
      }
      if (search_.stopped() && !overtakes) return;
      if (!is_first && value <= best) continue;
      move->value = value;
      move->depth = depth_;
      std::rotate(moves_.begin(), move, move + 1);
    }
  }

  /// Only a whole iteration counts, since values of different depths do not compare.
  void value_every_move() {
    std::vector<RootMove> deeper = moves_;
    for (RootMove& move : deeper) {
      move.depth = move.is_plausible ? depth_ : std::max(depth_ - 2, std::min(depth_, 2));
      move.value = aspiration_search(move, move.depth);
      if (search_.stopped()) return;
    }
    // A move that the game passes over is seldom best, whatever a shallower search says.
    const auto rank = [](const RootMove& move) {
      return move.is_plausible ? move.value : -unbounded;
    };
    const int best = rank(std::ranges::max(deeper, {}, rank));
    for (RootMove& move : deeper) move.value = std::min(move.value, best - int{!move.is_plausible});
    std::ranges::stable_sort(deeper, std::greater{}, &RootMove::value);
    moves_ = std::move(deeper);
  }

  const R& rules_;
  State root_;
  std::function<bool()> stop_;
  std::unique_ptr<MoveHistory> history_;
  DepthLimited<R> search_;
  std::vector<RootMove> moves_;
  int depth_ = 0;
  int decisive_iterations_ = 0;
};

}  // namespace gamesolve::detail
