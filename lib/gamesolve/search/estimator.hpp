#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <utility>

#include "gamesolve/core/random.hpp"
#include "gamesolve/search/estimate_table.hpp"
#include "gamesolve/search/hinted.hpp"

namespace gamesolve::detail {

/// One thread's depth-limited principal variation search over the `evaluate` hint of a game scored
/// by margin. Its values, in 1/evaluation_scale of a point, order moves and pick windows; they
/// prove nothing. Threads that share a table and a root divide the work by ABDADA: each defers the
/// moves that another is searching. It also uses the hints `order`, which must not call it in turn,
/// and `finish`.
template <class R>
class Estimator {
  static_assert(scoring_of<R> == Scoring::margin);

 public:
  using State = typename R::State;
  using Move = typename R::Move;

  static constexpr int unbounded = (max_score + 1) * evaluation_scale;

  /// A `probcut_margin` turns ProbCut on. Once `stop` has returned true, all values are
  /// meaningless.
  Estimator(const R& rules, EstimateTable& table, std::optional<int> probcut_margin = std::nullopt,
            const std::function<bool()>* stop = nullptr)
      : rules_(rules), table_(table), probcut_margin_(probcut_margin), stop_(stop) {}

  std::uint64_t nodes() const { return nodes_; }
  bool stopped() const { return stopped_; }

  /// The value of an unfinished state, `depth` plies ahead. One at or beyond an edge of the window
  /// is only a bound.
  int value(const State& state, int depth, int alpha = -unbounded, int beta = unbounded) {
    ++nodes_;
    if (depth <= 0) return rules_.evaluate(state);
    if (hinted::near_end(rules_, state, 0)) return finish(state, alpha, beta);
    return depth == 1 ? best_leaf(state, beta) : search(state, depth, alpha, beta);
  }

  /// The same for the side whose move led to `child`.
  int value(const Child<State, Move>& child, int depth, int alpha, int beta) {
    return child.step.same_side ? value(child.state, depth, alpha, beta)
                                : -value(child.state, depth, -beta, -alpha);
  }

  /// The exact value, by an aspiration window of `radius` on each side of `guess`.
  int aspiration_search(const State& state, int depth, int guess, int radius) {
    const int first = value(state, depth, guess - radius, guess + radius);
    if (first <= guess - radius) return value(state, depth, -unbounded, first + 1);
    return first >= guess + radius ? value(state, depth, first - 1, unbounded) : first;
  }

  /// What an earlier search left in the table.
  std::optional<Estimate> probe(const State& state) const { return table_.find(hash_of(state)); }

 private:
  static constexpr std::uint64_t nodes_between_checks = 4096;
  static constexpr int abdada_min_depth = 4;
  static constexpr int deferred = -unbounded * 2;

  std::uint64_t hash_of(const State& state) const {
    const auto key = rules_.key(state);
    std::array<std::uint64_t, (sizeof key + 7) / 8> words{};
    std::memcpy(words.data(), &key, sizeof key);
    std::uint64_t hash = 0;
    for (const std::uint64_t word : words) hash = scramble(hash ^ word);
    return hash;
  }

  /// The least score that is worth `value` or more.
  static Score score_reaching(int value) {
    return (value + unbounded + evaluation_scale - 1) / evaluation_scale - (max_score + 1);
  }

  /// Solves a state near the end by null-window tests, until its score is exact or outside the
  /// window.
  int finish([[maybe_unused]] const State& state, int alpha, int beta) {
    Bounds bounds;
    if constexpr (HasFinish<R>) {
      const Score least = score_reaching(alpha + 1);
      const Score most = score_reaching(beta);
      Score target = least == most ? most : score_reaching(rules_.evaluate(state));
      while (!bounds.exact() && bounds.lower < most && bounds.upper >= least) {
        target =
            std::clamp(target, std::max(least, bounds.lower + 1), std::min(most, bounds.upper));
        const Score bound = rules_.finish(state, target, nodes_);
        (bound >= target ? bounds.lower : bounds.upper) = bound;
      }
    }
    return (bounds.lower * evaluation_scale >= beta ? bounds.lower : bounds.upper) *
           evaluation_scale;
  }

  int best_leaf(const State& state, int beta) {
    int best = -unbounded;
    for (const Move& move : rules_.legal_moves(state)) {
      ++nodes_;
      const State next = rules_.play(state, move);
      const std::optional<Score> over = rules_.result(next);
      const int later = over ? *over * evaluation_scale : rules_.evaluate(next);
      best = std::max(best, rules_.turn(next) == rules_.turn(state) ? later : -later);
      if (best >= beta) break;
    }
    return best;
  }

  /// ProbCut: a shallow search that passes beta by the margin, either way, stands for the deep one.
  /// It keeps the parity of the depth, since evaluations swing with the side that moved last.
  std::optional<int> probcut(const State& state, int depth, int beta) {
    const int shallow = depth / 4 * 2 + depth % 2;
    const int static_value = rules_.evaluate(state);
    const int high = beta + *probcut_margin_;
    const int low = beta - *probcut_margin_;
    const auto reaches = [&](int bound) {
      return (shallow == 0 ? static_value : value(state, shallow, bound - 1, bound)) >= bound;
    };
    if (static_value >= beta && reaches(high)) return beta;
    if (static_value < beta && !reaches(low)) return beta - 1;
    return std::nullopt;
  }

  int search(const State& state, int depth, int alpha, int beta) {
    if (stop_ != nullptr && nodes_ >= next_check_) {
      next_check_ = nodes_ + nodes_between_checks;
      stopped_ = stopped_ || (*stop_)();
    }
    if (stopped_) return 0;

    const std::uint64_t hash = hash_of(state);
    const Estimate entry = table_.find(hash).value_or(Estimate{});
    if (entry.depth >= depth) {
      if (entry.at_least && (entry.at_most || entry.value >= beta)) return entry.value;
      if (entry.at_most && entry.value <= alpha) return entry.value;
    }
    const bool shared = depth >= abdada_min_depth;
    if (shared) table_.set_busy(hash, true);
    const auto bound =
        probcut_margin_ && beta == alpha + 1 ? probcut(state, depth, beta) : std::nullopt;
    Estimate found = bound ? Estimate{} : best_move(state, depth, alpha, beta, entry.move);
    if (shared) table_.set_busy(hash, false);
    if (bound) return *bound;

    found.at_least = found.value > alpha;
    found.at_most = found.value < beta;
    if (!found.at_least) found.move = entry.move;
    if (!stopped_ && depth >= entry.depth) table_.store(hash, found);
    return found.value;
  }

  Estimate best_move(const State& state, int depth, int alpha, int beta, int table_move) {
    Estimate best{.value = -unbounded, .depth = depth};
    const auto update_best = [&](int child_value, int number) {
      if (child_value > best.value) best = {.value = child_value, .depth = depth, .move = number};
    };
    // Moves after the first get a null window, and are searched again only if they fail high.
    const auto search_child = [&](const Child<State, Move>& child, int number) {
      const int floor = std::max(alpha, best.value);
      const int ceiling = best.move == 0 ? beta : floor + 1;
      const int child_value = value(child, depth - 1, floor, ceiling);
      update_best(child_value >= ceiling && child_value < beta
                      ? value(child, depth - 1, floor, beta)
                      : child_value,
                  number);
    };

    const MoveList<R> moves = rules_.legal_moves(state);
    ChildrenOf<R> children;
    std::array<int, MoveList<R>::capacity> numbers;
    const auto generate = [&](int number) {
      const State next = rules_.play(state, moves[number - 1]);
      const Child<State, Move> child{next, moves[number - 1], step_between(rules_, state, next), 0};
      if (const std::optional<Score> over = rules_.result(next)) {
        update_best(child.step.back(*over) * evaluation_scale, number);
      } else if (number == table_move) {
        search_child(child, number);
      } else {
        numbers[children.size()] = number;
        children.push_back(child);
      }
    };
    if (table_move != 0 && table_move <= moves.size()) generate(table_move);
    for (int number = 1; number <= moves.size() && best.value < beta; ++number) {
      if (number != table_move) generate(number);
    }
    if (best.value >= beta) return best;

    if (children.size() > 1) order(state, std::max(alpha, best.value), beta, children);
    while (!children.empty() && best.value < beta) {
      const int last = children.size() - 1;
      const auto next = std::ranges::max_element(children, {}, &Child<State, Move>::priority);
      if (depth > abdada_min_depth && best.move != 0 && next->priority != deferred &&
          table_.is_busy(hash_of(next->state))) {
        next->priority = deferred;
        continue;
      }
      const int number = std::exchange(numbers[next - children.begin()], numbers[last]);
      search_child(*next, number);
      *next = children[last];
      children.truncate(last);
    }
    return best;
  }

  void order(const State& state, int alpha, int beta, ChildrenOf<R>& children) {
    nodes_ += children.size();
    if constexpr (requires { rules_.order(state, 0, children); }) {
      // With a wide window the best move matters, not the cheapest one that is good enough.
      if (beta == alpha + 1) return rules_.order(state, score_reaching(beta), children);
    }
    for (auto& child : children) {
      child.priority = (child.step.same_side ? 1 : -1) * rules_.evaluate(child.state);
    }
  }

  const R& rules_;
  EstimateTable& table_;
  std::optional<int> probcut_margin_;
  const std::function<bool()>* stop_;
  std::uint64_t nodes_ = 0;
  std::uint64_t next_check_ = 0;
  bool stopped_ = false;
};

}  // namespace gamesolve::detail
