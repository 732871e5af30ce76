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

/// One thread's depth-limited search over the `evaluate` hint of a game scored by margin. Its
/// values, in 1/evaluation_scale of a point, order moves and pick windows; they prove nothing.
/// Threads that share a table and a root put off the moves that another is searching.
/// It also uses the hints `order`, which must not call it in turn, and `finish`.
template <class R>
class Estimator {
  static_assert(scoring_of<R> == Scoring::margin);

 public:
  using State = typename R::State;
  using Move = typename R::Move;

  static constexpr int unbounded = (max_score + 1) * evaluation_scale;

  /// With a `margin`, the search is selective: it believes a shallow search that clears the window
  /// by so much. Once `stop` has said yes, all values are void.
  Estimator(const R& rules, EstimateTable& table, std::optional<int> margin = std::nullopt,
            const std::function<bool()>* stop = nullptr)
      : rules_(rules), table_(table), margin_(margin), stop_(stop) {}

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

  /// The value itself, found sooner if it lies within `leeway` of `guess`.
  int value_near(const State& state, int depth, int guess, int leeway) {
    const int first = value(state, depth, guess - leeway, guess + leeway);
    if (first <= guess - leeway) return value(state, depth, -unbounded, first + 1);
    return first >= guess + leeway ? value(state, depth, first - 1, unbounded) : first;
  }

  /// What an earlier search left in the table.
  std::optional<Estimate> recall(const State& state) const { return table_.find(hash_of(state)); }

 private:
  static constexpr std::uint64_t nodes_between_checks = 4096;
  static constexpr int least_depth_to_share = 4;
  static constexpr int put_off = -unbounded * 2;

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

  int finish([[maybe_unused]] const State& state, int alpha, int beta) {
    Bounds bounds;
    if constexpr (hinted::Finishes<R>) {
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

  /// ProbCut. The shallow search keeps the parity of the depth, since evaluations swing with it.
  std::optional<int> foregone(const State& state, int depth, int beta) {
    const int shallow = depth / 4 * 2 + depth % 2;
    const int glance = rules_.evaluate(state);
    const int high = beta + *margin_;
    const int low = beta - *margin_;
    const auto reaches = [&](int bound) {
      return (shallow == 0 ? glance : value(state, shallow, bound - 1, bound)) >= bound;
    };
    if (glance >= beta && reaches(high)) return beta;
    if (glance < beta && !reaches(low)) return beta - 1;
    return std::nullopt;
  }

  int search(const State& state, int depth, int alpha, int beta) {
    if (stop_ != nullptr && nodes_ >= next_check_) {
      next_check_ = nodes_ + nodes_between_checks;
      stopped_ = stopped_ || (*stop_)();
    }
    if (stopped_) return 0;

    const std::uint64_t hash = hash_of(state);
    const Estimate known = table_.find(hash).value_or(Estimate{});
    if (known.depth >= depth) {
      if (known.at_least && (known.at_most || known.value >= beta)) return known.value;
      if (known.at_most && known.value <= alpha) return known.value;
    }
    const bool marks = depth >= least_depth_to_share;
    if (marks) table_.mark(hash, true);
    const auto bound = margin_ && beta == alpha + 1 ? foregone(state, depth, beta) : std::nullopt;
    Estimate found = bound ? Estimate{} : best_move(state, depth, alpha, beta, known.move);
    if (marks) table_.mark(hash, false);
    if (bound) return *bound;

    found.at_least = found.value > alpha;
    found.at_most = found.value < beta;
    if (!found.at_least) found.move = known.move;
    if (!stopped_ && depth >= known.depth) table_.store(hash, found);
    return found.value;
  }

  Estimate best_move(const State& state, int depth, int alpha, int beta, int table_move) {
    Estimate best{.value = -unbounded, .depth = depth};
    const auto note = [&](int worth, int number) {
      if (worth > best.value) best = {.value = worth, .depth = depth, .move = number};
    };
    // Later moves are expected to be worse, which a null window shows soonest.
    const auto search_child = [&](const Child<State, Move>& child, int number) {
      const int floor = std::max(alpha, best.value);
      const int ceiling = best.move == 0 ? beta : floor + 1;
      const int worth = value(child, depth - 1, floor, ceiling);
      note(worth >= ceiling && worth < beta ? value(child, depth - 1, floor, beta) : worth, number);
    };

    const MoveList<R> moves = rules_.legal_moves(state);
    ChildrenOf<R> children;
    std::array<int, MoveList<R>::capacity> numbers;
    const auto meet = [&](int number) {
      const State next = rules_.play(state, moves[number - 1]);
      const Child<State, Move> child{next, moves[number - 1], step_between(rules_, state, next), 0};
      if (const std::optional<Score> over = rules_.result(next)) {
        note(child.step.back(*over) * evaluation_scale, number);
      } else if (number == table_move) {
        search_child(child, number);
      } else {
        numbers[children.size()] = number;
        children.push_back(child);
      }
    };
    if (table_move != 0 && table_move <= moves.size()) meet(table_move);
    for (int number = 1; number <= moves.size() && best.value < beta; ++number) {
      if (number != table_move) meet(number);
    }
    if (best.value >= beta) return best;

    if (children.size() > 1) order(state, std::max(alpha, best.value), beta, children);
    while (!children.empty() && best.value < beta) {
      const int last = children.size() - 1;
      const auto next = std::ranges::max_element(children, {}, &Child<State, Move>::priority);
      if (depth > least_depth_to_share && best.move != 0 && next->priority != put_off &&
          table_.is_marked(hash_of(next->state))) {
        next->priority = put_off;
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
  std::optional<int> margin_;
  const std::function<bool()>* stop_;
  std::uint64_t nodes_ = 0;
  std::uint64_t next_check_ = 0;
  bool stopped_ = false;
};

}  // namespace gamesolve::detail
