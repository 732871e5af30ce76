#include "gamesolve/games/othello/foresight.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#include "gamesolve/platform/thread_pool.hpp"
#include "gamesolve/search/depth_limited.hpp"

namespace gamesolve::othello {
namespace {

using Search = detail::DepthLimited<HintedRules>;
constexpr int disc = evaluation_scale;

constexpr std::size_t most_memory = std::size_t{8} << 20;

// The iterative deepening at the root. Budgets are in nodes.
constexpr int aspiration_radius = 2 * disc;
constexpr std::uint64_t least_budget = 4000;
constexpr std::uint64_t least_parallel_budget = 4000;

// The shallow searches that order moves. No limit can interrupt them, so they must be short.
constexpr int order_probcut_margin = 6 * disc;
/// Their window reaches so far below the target or the best move yet, and so far above the target.
constexpr int window_below = 8 * disc;
constexpr int window_above = 16 * disc;
constexpr int hash_move_bonus = 400;
/// In discs. A move is not searched if it would not come first even with so much added to its
/// static value.
constexpr float futility_margin = 6;
// Thresholds on the base-2 log odds that the opponent refutes a move. Below the first, the move is
// good enough without a search. Below the second, it leads to an expected all-node, where the order
// of the moves hardly matters.
constexpr float sure_cutoff_odds = -7;
constexpr float all_node_odds = -4.5F;

/// With more empty squares the proof is larger, and repays a less selective search.
constexpr int root_probcut_margin(int empties) {
  return std::clamp(empties - 17, 3, 8) * disc;
}

/// The depth of the ordering searches grows with the empty squares beyond `searches_from`. It drops
/// again early in the game, where each ply has more moves.
constexpr int order_depth(int extra_empties) {
  if (extra_empties > 17) return 2;
  return extra_empties > 13 ? 5 : std::min(1 + extra_empties * 3 / 4, 7);
}

/// The deepest ordering search that is worth its cost, for a proof of 2^`work` nodes.
constexpr int depth_for_work(float work) {
  return static_cast<int>(std::clamp((work - 10) * 0.6F, 1.0F, 7.0F));
}

/// The last iteration at the root. Going on into the exactly solved last squares costs more than it
/// saves.
constexpr int root_depth(int empties) {
  return std::min(empties - last_squares, 2 * (empties - 12));
}

}  // namespace

Result<ForesightedRules> ForesightedRules::create(const Setup& setup) {
  const Result<Rules> rules = Rules::create(setup);
  if (!rules) return rules.error();
  return ForesightedRules(*rules);
}

// Iterative deepening from the root fills the estimates with hash moves for the top of the tree.
// Each call may spend as many nodes as the proof has had so far, so a hard position gets deep
// estimates early and an easy one is not delayed.
void ForesightedRules::prepare(const State& root, const Effort& effort) {
  if (!estimates_) {
    estimates_ = std::make_shared<detail::EstimateTable>(std::min(effort.memory, most_memory));
  }
  if (effort.nodes == 0) return;
  // Every thread runs the same search, and ABDADA divides the work.
  const bool shares = effort.nodes >= least_parallel_budget && !is_estimated(root);
  std::atomic<bool> over = false;
  detail::run_in_parallel(shares ? effort.threads : 1, over, [&](int index) {
    estimate(root, effort.nodes, [&] { return index == 0 ? effort.stop() : over.load(); });
    if (index == 0) over = true;
  });
}

// Without the estimates, each run would repeat the root's deep search.
std::unique_ptr<Savable> ForesightedRules::saved_tables(std::size_t memory) {
  static_assert(most_memory <= Savable::most_piece_bytes);
  prepare(start(), {.memory = memory});
  const auto save = [words = estimates_->words()](const Savable::Put& put,
                                                  std::size_t /*allowance*/) {
    const std::vector<std::uint64_t> copy(words.begin(), words.end());
    put(std::as_bytes(std::span(copy)));
  };
  return make_savable(save, [words = estimates_->words()](Savable::Piece piece) {
    if (piece.size() < sizeof words[0] || !std::has_single_bit(piece.size())) return false;
    for (std::size_t at = 0; at < words.size(); ++at) {
      std::uint64_t word = 0;
      std::memcpy(&word, &piece[at * sizeof word % piece.size()], sizeof word);
      words[at].store(word, std::memory_order_relaxed);
    }
    return true;
  });
}

Score ForesightedRules::first_target(const State& root) const {
  // The nearest even score.
  return (estimate(root, 0, {}) + 65 * disc) / (2 * disc) * 2 - 64;
}

bool ForesightedRules::is_estimated(const State& root) const {
  const auto entry = Search(*this, *estimates_).probe(root);
  return entry && entry->depth >= root_depth(empties(root));
}

/// Iterative deepening until the budget is spent. The iterations of earlier calls are table hits.
int ForesightedRules::estimate(const State& root, std::uint64_t budget,
                               const std::function<bool()>& stop) const {
  int value = evaluate(root);
  if (!estimates_) return value;
  std::function<bool()> is_over;
  Search search(*this, *estimates_,
                {.probcut_margin = root_probcut_margin(empties(root)), .stop = &is_over});
  is_over = [&] { return search.nodes() > std::max(budget, least_budget) || (stop && stop()); };
  const int deepest = root_depth(empties(root));
  for (int depth = 2 + deepest % 2; depth <= deepest; depth += 2) {
    const int deeper = search.aspiration_search(root, depth, value, aspiration_radius);
    if (search.stopped()) break;
    value = deeper;
  }
  return value;
}

/// The move with which a deeper search, such as the root's, came near `bound` or above; else
/// `pass`.
Rules::Move ForesightedRules::hash_move(const State& state, int bound, int depth) const {
  const auto entry = Search(*this, *estimates_).probe(state);
  if (!entry || !entry->at_least || entry->depth <= depth + 1 || entry->value < bound - 2 * disc) {
    return pass;
  }
  const Moves moves = legal_moves(state);
  return entry->move >= 1 && entry->move <= moves.size() ? moves[entry->move - 1] : pass;
}

// The network first ranks the moves by their static values. Those that might still come first are
// then searched to a shallow depth, and ranked again with the searched value as the network's
// input.
void ForesightedRules::order_by_search(const State& state, Score target, Children& children) const {
  const int deepest = order_depth(empties(state) - searches_from);
  const int bound = threshold(target) * disc;
  const auto their_threshold = static_cast<float>(-threshold(target));
  const Move preferred = hash_move(state, bound, deepest);
  const auto rank = [&](int i, const Forecast& reply) {
    return priority(reply) + (children[i].move == preferred ? hash_move_bonus : 0);
  };

  std::array<Appraisal, Children::capacity> appraisals;
  std::array<Forecast, Children::capacity> replies;
  FixedList<int, Children::capacity> queue;
  for (int i = 0; i < children.size(); ++i) {
    appraisals[i] = appraise(children[i].state);
    replies[i] = appraisals[i].forecast(their_threshold);
    children[i].priority = rank(i, replies[i]);
    queue.push_back(i);
  }
  std::ranges::sort(queue, {}, [&](int i) { return std::pair(-children[i].priority, i); });

  const int depth = std::min(deepest, depth_for_work(replies[queue[0]].failure_work));
  Search search(*this, *estimates_, {.probcut_margin = order_probcut_margin});
  int floor = bound - window_below;
  int best = unforeseen;
  for (const int i : queue) {
    const float static_value = appraisals[i].value();
    if (rank(i, appraisals[i].forecast(their_threshold, static_value - futility_margin)) < best)
      continue;
    if (replies[i].log_odds > sure_cutoff_odds) {
      const int value = search.value(state, children[i], depth, floor, bound + window_above);
      floor = std::max(floor, std::min(value - window_below, bound - 2 * disc));
      // A searched value is more reliable than the static ones that the network was trained on, so
      // its distance from the bound is stretched. The static value breaks ties outside the window.
      const float surplus =
          1.5F * static_cast<float>(value - bound) / disc + (their_threshold - static_value) / 4;
      replies[i] = appraisals[i].forecast(their_threshold, their_threshold - surplus);
      children[i].priority = rank(i, replies[i]);
    }
    children[i].state.hopeless = replies[i].log_odds < all_node_odds;
    best = std::max(best, children[i].priority);
  }
}

}  // namespace gamesolve::othello
