#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "gamesolve/search/estimate_table.hpp"
#include "gamesolve/search/evaluation.hpp"
#include "gamesolve/search/hinted.hpp"
#include "gamesolve/search/move_history.hpp"

namespace gamesolve::detail {

/// What a depth-limited search may leave out, and what it knows besides the rules.
template <class State>
struct SearchSetting {
  std::optional<int> probcut_margin{};  ///< turns ProbCut on
  MoveHistory* history = nullptr;       ///< turns late-move reductions and pruning on
  /// Once it has returned true, all values are meaningless.
  const std::function<bool()>* stop = nullptr;
  std::uint64_t nodes_between_checks = 4096;
  const std::function<Bounds(const State&)>* proven = nullptr;
  guide::Reader* reader = nullptr;  ///< the thread's own, for a game without `evaluate`

  // Where play can cycle:
  const std::vector<std::uint64_t>* drawn = nullptr;  ///< hashes of positions not to return to
  int plies_left = INT_MAX;
  int clock_left = INT_MAX;  ///< the plies to a claim, unless a move is zeroing
};

/// One thread's depth-limited principal variation search. Its values, see evaluation.hpp, give
/// estimates, order moves and pick windows; they prove nothing. Threads that share a table and a
/// root divide the work by ABDADA: each defers the moves that another is searching.
template <class R>
class DepthLimited {
 public:
  using State = typename R::State;
  using Move = typename R::Move;
  using Node = Child<State, Move>;

  /// A game without `rank_moves` keeps all children of each ply on the stack.
  static constexpr int deepest =
      std::clamp<int>((2 << 20) / sizeof(ChildrenOf<R>), 4, EstimateTable::deepest);

  DepthLimited(const R& rules, EstimateTable& table, const SearchSetting<State>& setting = {})
      : rules_(rules), table_(table), setting_(setting) {}

  std::uint64_t nodes() const { return nodes_; }
  bool stopped() const { return stopped_; }

  /// The value of an unfinished state, `depth` plies ahead. One at or beyond an edge of the window
  /// is only a bound.
  int value(const State& state, int depth, int alpha = -unbounded, int beta = unbounded) {
    ++nodes_;
    if (const std::optional<int> known = known_value(state, depth, alpha, beta)) return *known;
    if (ply_ >= most_plies) return evaluate(state);
    if (is_forced(state)) depth = std::max(depth, 0) + 1;
    if (depth <= 0) return quiescence(state, alpha, beta);
    if constexpr (by_margin && HasFinish<R>) {
      if (hinted::near_end(rules_, state, 0)) return finish(state, alpha, beta);
    }
    if constexpr (!HasRankMoves<R> && !HasTacticalMoves<R> && !HasIsForced<R> && !Cyclic<R>) {
      if (depth == 1) return must_stop() ? 0 : best_leaf(state, beta);
    }
    return search(state, depth, alpha, beta);
  }

  /// The same for the side whose move led from `parent` to `child`.
  int value([[maybe_unused]] const State& parent, const Node& child, int depth, int alpha,
            int beta) {
    const int clock_left = setting_.clock_left;
    if constexpr (HasDrawRules<R>) {
      if (clock_left != INT_MAX) {
        setting_.clock_left =
            rules_.is_zeroing(parent, child.move) ? R::draw_rules.claim_clock : clock_left - 1;
      }
    }
    ++ply_;
    const int later = child.step.same_side ? value(child.state, depth, alpha, beta)
                                           : -value(child.state, depth, -beta, -alpha);
    --ply_;
    setting_.clock_left = clock_left;
    return later;
  }

  /// The exact value, by an aspiration window of `radius` on each side of `guess`.
  int aspiration_search(const State& state, int depth, int guess, int radius) {
    const int first = value(state, depth, guess - radius, guess + radius);
    if (first <= guess - radius) return value(state, depth, -unbounded, first + 1);
    return first >= guess + radius ? value(state, depth, first - 1, unbounded) : first;
  }

  /// What an earlier search left in the table.
  std::optional<EstimateEntry> probe(const State& state) const {
    return table_.find(hash_of(rules_, state));
  }

  std::optional<Move> table_move(const State& state) const {
    const int number = probe(state).value_or(EstimateEntry{}).move;
    const RankedMoves<R> moves = ranked_moves(state);
    if (number == 0 || number > moves.size()) return std::nullopt;
    return moves[number - 1].move;
  }

  /// The moves that are searched, in the order by which the table numbers them.
  RankedMoves<R> ranked_moves(const State& state) const {
    RankedMoves<R> moves;
    if constexpr (HasRankMoves<R>) {
      rules_.rank_moves(state, moves);
    } else {
      for (const Move& move : hinted::legal_moves(rules_, state)) moves.push_back({move, 0});
    }
    return moves;
  }

  Node child_of(const State& state, const Move& move) const {
    const State next = rules_.play(state, move);
    return {next, move, step_between(rules_, state, next), 0};
  }

  /// For the side that moved, if that ended the game.
  std::optional<int> final_value(const Node& child) const {
    const std::optional<Score> over = final_score(rules_, child.state);
    if (!over) return std::nullopt;
    return value_of_score<R>(child.step.same_side ? *over : -*over, ply_ + 1);
  }

 private:
  static constexpr bool by_margin = scoring_of<R> == Scoring::margin;
  static constexpr int most_plies = std::min(MoveHistory::most_plies - 1, 2 * deepest);
  static constexpr int abdada_min_depth = 4;
  static constexpr int deferred = -unbounded * 2;
  static constexpr int tactical_priority = 1 << 24;

  /// A node's window, and what its moves have given so far.
  struct Window {
    int depth;
    int alpha;
    int beta;
    EstimateEntry best{.value = -unbounded, .depth = depth};
    int searched = 0;

    int floor() const { return std::max(alpha, best.value); }
    bool is_cut() const { return best.value >= beta; }
    void offer(int value, int number) {
      if (value > best.value) best = {.value = value, .depth = depth, .move = number};
    }
  };

  bool must_stop() {
    if (setting_.stop != nullptr && nodes_ >= next_check_) {
      next_check_ = nodes_ + setting_.nodes_between_checks;
      stopped_ = stopped_ || (*setting_.stop)();
    }
    return stopped_;
  }

  int evaluate(const State& state) {
    if constexpr (!HasEvaluate<R>) {
      // The playouts of one node's moves may outlast a time limit.
      if (setting_.reader == nullptr) next_check_ = 0;
      if (must_stop()) return 0;
    }
    return static_value(rules_, state, setting_.reader);
  }

  bool is_forced([[maybe_unused]] const State& state) const {
    if constexpr (HasIsForced<R>) return rules_.is_forced(state);
    return false;
  }

  /// Draws by repetition or by a counter, and what the exact search has proven.
  std::optional<int> known_value(const State& state, int depth, int alpha, int beta) const {
    if constexpr (Cyclic<R>) {
      if (ply_ > 0 && (ply_ >= setting_.plies_left || setting_.clock_left <= 0 || repeats(state)))
        return 0;
    }
    if (setting_.proven == nullptr || (depth < 2 && ply_ != 1)) return std::nullopt;
    const Bounds bounds = (*setting_.proven)(state);
    const int lower = value_of_score<R>(bounds.lower, ply_);
    const int upper = value_of_score<R>(bounds.upper, ply_);
    const int room = std::min(setting_.plies_left - ply_, setting_.clock_left);
    if (Cyclic<R> && (bounds.lower > 0 || bounds.upper < 0) &&
        plies_of(bounds.lower > 0 ? bounds.lower : bounds.upper) > room) {
      return std::nullopt;
    }
    if (lower >= std::min(beta, upper) || (!by_margin && lower > 0)) return lower;
    if (upper <= alpha || (!by_margin && upper < 0)) return upper;
    return std::nullopt;
  }

  bool repeats(const State& state) const {
    const std::uint64_t hash = hash_of(rules_, state);
    const auto end = path_.begin() + ply_;
    return std::find(path_.begin(), end, hash) != end ||
           (setting_.drawn != nullptr && std::ranges::count(*setting_.drawn, hash) > 0);
  }

  /// The least score that is worth `value` or more.
  static Score score_reaching(int value) {
    if constexpr (!by_margin) return int{value > 0};
    return (value + unbounded + evaluation_scale - 1) / evaluation_scale - (max_score + 1);
  }

  /// Solves a state near the end by null-window tests, until its score is exact or outside the
  /// window.
  int finish(const State& state, int alpha, int beta) {
    Bounds bounds;
    const Score least = score_reaching(alpha + 1);
    const Score most = score_reaching(beta);
    Score target = least == most ? most : score_reaching(evaluate(state));
    while (!bounds.exact() && bounds.lower < most && bounds.upper >= least) {
      target = std::clamp(target, std::max(least, bounds.lower + 1), std::min(most, bounds.upper));
      const Score bound = rules_.finish(state, target, nodes_);
      (bound >= target ? bounds.lower : bounds.upper) = bound;
    }
    return (bounds.lower * evaluation_scale >= beta ? bounds.lower : bounds.upper) *
           evaluation_scale;
  }

  int best_leaf(const State& state, int beta) {
    int best = -unbounded;
    for (const Move& move : rules_.legal_moves(state)) {
      ++nodes_;
      const Node child = child_of(state, move);
      const std::optional<int> over = final_value(child);
      best = std::max(best, over ? *over : (child.step.same_side ? 1 : -1) * evaluate(child.state));
      if (best >= beta) break;
    }
    return best;
  }

  int quiescence(const State& state, [[maybe_unused]] int alpha, [[maybe_unused]] int beta) {
    int best = evaluate(state);
    if constexpr (HasTacticalMoves<R>) {
      if (best >= beta) return best;
      RankedMoves<R> moves;
      rules_.tactical_moves(state, moves);
      if constexpr (Cyclic<R>) path_[ply_] = 0;
      for (; !moves.empty() && best < beta; moves.truncate(moves.size() - 1)) {
        const auto next = std::ranges::max_element(moves, {}, &RankedMove<Move>::priority);
        const Node child = child_of(state, std::exchange(*next, moves[moves.size() - 1]).move);
        const std::optional<int> over = final_value(child);
        best = std::max(best, over ? *over : value(state, child, 0, std::max(alpha, best), beta));
      }
    }
    return best;
  }

  /// ProbCut: a shallow search that passes beta by the margin, either way, stands for the deep one.
  /// It keeps the parity of the depth, since evaluations swing with the side that moved last.
  std::optional<int> probcut(const State& state, int depth, int beta) {
    const int shallow = depth / 4 * 2 + depth % 2;
    if (shallow >= depth) return std::nullopt;
    const int here = evaluate(state);
    const int high = beta + *setting_.probcut_margin;
    const int low = beta - *setting_.probcut_margin;
    const auto reaches = [&](int bound) {
      return (shallow == 0 ? here : value(state, shallow, bound - 1, bound)) >= bound;
    };
    if (here >= beta && reaches(high)) return beta;
    if (here < beta && !reaches(low)) return beta - 1;
    return std::nullopt;
  }

  /// Reverse futility and null-move pruning: a side that is far ahead, or stays ahead after a pass,
  /// need not show its move.
  std::optional<int> null_move_cutoff(const State& state, int depth, int beta) {
    if (setting_.history == nullptr || is_decisive<R>(beta) || is_forced(state))
      return std::nullopt;
    const int here = evaluate(state);
    if (here < beta) return std::nullopt;
    if (depth <= 4 && here - depth * odds_unit(rules_, state) * 3 / 4 >= beta) return here;
    const std::optional<State> passed =
        depth >= 3 && ply_ != null_ply_ ? rules_.null_move(state) : std::nullopt;
    if (!passed || rules_.result(*passed)) return std::nullopt;
    const int earlier = std::exchange(null_ply_, ++ply_);
    const int later = -value(*passed, depth - 4 - depth / 5, -beta, 1 - beta);
    --ply_;
    null_ply_ = earlier;
    return later >= beta ? std::optional(beta) : std::nullopt;
  }

  std::optional<int> forward_pruning(const State& state, int depth, int beta) {
    if constexpr (HasNullMove<R>) return null_move_cutoff(state, depth, beta);
    if constexpr (by_margin) {
      if (setting_.probcut_margin) return probcut(state, depth, beta);
    }
    return std::nullopt;
  }

  /// The table counts a win's plies from its own position, and the search from the root.
  static int mate_distance_adjusted(int value, int plies) {
    if (scoring_of<R> != Scoring::outcome || !is_decisive<R>(value)) return value;
    return value > 0 ? value + plies : value - plies;
  }

  int search(const State& state, int depth, int alpha, int beta) {
    if (must_stop()) return 0;

    const std::uint64_t hash = hash_of(rules_, state);
    if constexpr (Cyclic<R>) path_[ply_] = hash;
    const EstimateEntry entry = table_.find(hash).value_or(EstimateEntry{});
    if (entry.depth >= depth) {
      const int stored = mate_distance_adjusted(entry.value, -ply_);
      if (entry.at_least && (entry.at_most || stored >= beta)) return stored;
      if (entry.at_most && stored <= alpha) return stored;
    }
    const bool shared = depth >= abdada_min_depth;
    if (shared) table_.set_busy(hash, true);
    const auto bound = beta == alpha + 1 ? forward_pruning(state, depth, beta) : std::nullopt;
    Window window{depth, alpha, beta};
    if (!bound) search_moves(state, window, entry.move);
    if (shared) table_.set_busy(hash, false);
    if (bound) return *bound;

    EstimateEntry found = window.best;
    found.at_least = found.value > alpha;
    found.at_most = found.value < beta;
    found.value = mate_distance_adjusted(found.value, ply_);
    if (!found.at_least) found.move = entry.move;
    if (!stopped_ && (depth >= entry.depth || !by_margin)) table_.store(hash, found);
    return window.best.value;
  }

  /// Moves after the first get a null window, late ones at a reduced depth, and are searched again
  /// only if they fail high.
  void search_child(const State& state, const Node& child, int number, Window& window,
                    bool may_reduce) {
    const int floor = window.floor();
    const int ceiling = window.best.move == 0 ? window.beta : floor + 1;
    const int depth = window.depth - 1;
    int reduction = 0;
    if (may_reduce && setting_.history != nullptr && window.searched >= 2 && depth >= 2) {
      const auto log = [](int count) {
        return static_cast<int>(std::bit_width(static_cast<unsigned>(count)));
      };
      reduction = std::min(
          log(window.depth) * log(window.searched + 1) / 4 - int{window.beta > window.alpha + 1},
          depth - 1);
    }
    ++window.searched;
    int found =
        reduction > 0 ? value(state, child, depth - reduction, floor, floor + 1) : floor + 1;
    if (found > floor) found = value(state, child, depth, floor, ceiling);
    if (found >= ceiling && found < window.beta)
      found = value(state, child, depth, floor, window.beta);
    window.offer(found, number);
  }

  bool is_deferred(const Node& child, const Window& window) const {
    return window.depth > abdada_min_depth && window.best.move != 0 &&
           table_.is_busy(hash_of(rules_, child.state));
  }

  /// Plays each move only when its turn comes.
  void search_moves(const State& state, Window& window, int table_move)
    requires HasRankMoves<R>
  {
    RankedMoves<R> moves = ranked_moves(state);
    MoveHistory* history = setting_.history;
    const auto code_of = [&](const auto& ranked) {
      return MoveHistory::code_of(ranked.move, rules_.turn(state));
    };
    for (auto& ranked : moves) {
      if (ranked.is_tactical) {
        ranked.priority += tactical_priority;
      } else if (history != nullptr) {
        ranked.priority += history->bonus(code_of(ranked), ply_);
      }
    }
    if (table_move != 0 && table_move <= moves.size()) moves[table_move - 1].priority = INT_MAX;
    const bool forced = is_forced(state);
    const int most_quiet = forced ? INT_MAX : quiet_moves_allowed(state, window);
    for (int left = moves.size(); left > 0 && !window.is_cut(); --left) {
      auto& ranked = *std::ranges::max_element(moves, {}, &RankedMove<Move>::priority);
      const bool was_deferred = std::exchange(ranked.priority, INT_MIN) == deferred;
      const int number = static_cast<int>(&ranked - moves.begin()) + 1;
      const Node child = child_of(state, ranked.move);
      if (const std::optional<int> over = final_value(child)) {
        window.offer(*over, number);
        continue;
      }
      const bool is_quiet = !ranked.is_tactical && !forced;
      if (is_quiet && window.searched >= most_quiet && window.best.value > -decisive &&
          !is_forced(child.state))
        continue;
      if (!was_deferred && is_deferred(child, window)) {
        ranked.priority = deferred;
        ++left;
        continue;
      }
      search_child(state, child, number, window, is_quiet);
      if (history == nullptr || ranked.is_tactical || stopped_) continue;
      window.is_cut() ? history->reward(code_of(ranked), ply_, window.depth)
                      : history->penalize(code_of(ranked), window.depth / 2);
    }
  }

  /// Futility and late-move pruning near the leaves.
  int quiet_moves_allowed(const State& state, const Window& window) {
    if (!HasNullMove<R> || setting_.history == nullptr || window.depth > 3 ||
        window.beta > window.alpha + 1)
      return INT_MAX;
    const int hope = evaluate(state) + window.depth * odds_unit(rules_, state);
    return hope <= window.alpha ? 1 : 4 + 3 * window.depth * window.depth;
  }

  /// Plays all moves, and orders them by the states that they lead to.
  void search_moves(const State& state, Window& window, int table_move) {
    const MoveList<R> moves = rules_.legal_moves(state);
    ChildrenOf<R> children;
    std::array<int, MoveList<R>::capacity> numbers;
    const auto generate = [&](int number) {
      const Node child = child_of(state, moves[number - 1]);
      if (const std::optional<int> over = final_value(child)) {
        window.offer(*over, number);
      } else if (number == table_move) {
        search_child(state, child, number, window, false);
      } else {
        numbers[children.size()] = number;
        children.push_back(child);
      }
    };
    if (table_move != 0 && table_move <= moves.size()) generate(table_move);
    for (int number = 1; number <= moves.size() && !window.is_cut(); ++number) {
      if (number != table_move) generate(number);
    }
    if (window.is_cut()) return;

    if (children.size() > 1) order(state, window.floor(), window.beta, children);
    while (!children.empty() && !window.is_cut()) {
      const int last = children.size() - 1;
      const auto next = std::ranges::max_element(children, {}, &Node::priority);
      if (next->priority != deferred && is_deferred(*next, window)) {
        next->priority = deferred;
        continue;
      }
      const int number = std::exchange(numbers[next - children.begin()], numbers[last]);
      search_child(state, *next, number, window, true);
      *next = children[last];
      children.truncate(last);
    }
  }

  void order(const State& state, int alpha, int beta, ChildrenOf<R>& children) {
    nodes_ += children.size();
    if constexpr (HasOrder<R>) {
      // With a wide window the best move matters, not the cheapest one that is good enough.
      if (beta == alpha + 1 || !HasEvaluate<R>)
        return rules_.order(state, score_reaching(beta), children);
    }
    for (auto& child : children)
      child.priority = (child.step.same_side ? 1 : -1) * evaluate(child.state);
  }

  const R& rules_;
  EstimateTable& table_;
  SearchSetting<State> setting_;
  std::array<std::uint64_t, Cyclic<R> ? MoveHistory::most_plies : 0> path_{};
  int ply_ = 0;
  int null_ply_ = -1;  ///< just after the latest null move
  std::uint64_t nodes_ = 0;
  std::uint64_t next_check_ = 0;
  bool stopped_ = false;
};

}  // namespace gamesolve::detail
