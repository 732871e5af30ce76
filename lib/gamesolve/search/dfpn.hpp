#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "gamesolve/search/dfpn_table.hpp"
#include "gamesolve/search/hinted.hpp"

namespace gamesolve::detail {

/// Depth-first proof-number search (df-pn), on one thread. It answers the same question as
/// alpha-beta, "is the score at least `target`?", but always works where the answer looks cheapest.
/// A proof needs one move, so it costs as much as the cheapest; a disproof must refute every move,
/// so it costs their sum.
///
/// A target counts the plies left, and each move uses one up. The graph of states with their
/// targets therefore has no cycle, and no result depends on the path to it.
template <class R>
class Dfpn {
  static_assert(scoring_of<R> == Scoring::outcome, "proof-number search needs Scoring::outcome");

 public:
  using State = typename R::State;

  using Oracle = std::function<Bounds(const State&)>;

  /// `rules` must outlive it. `oracle` tells what is known from elsewhere, as from endgame tables.
  Dfpn(const R& rules, std::size_t memory, Oracle oracle = {})
      : rules_(rules), oracle_(std::move(oracle)), table_(memory) {}

  /// Before a new position. A large table is emptied, since growing or thinning it would take a
  /// short search past its time limit.
  void begin() {
    if (table_.size() > kept_entries) table_.clear();
  }

  bool is_used() const { return !frames_.empty() || table_.size() > 0; }
  auto& table() { return table_; }

  /// A bound that answers the question for an unfinished state, or nothing if `node_budget` more
  /// nodes were not enough or `stop` came first. Asking again resumes.
  std::optional<Score> test(const State& state, Score target, std::uint64_t node_budget,
                            std::uint64_t& nodes, const std::function<bool()>& stop) {
    // The table keeps no moves, so a lower bound is found again from the children.
    if (const Bounds known = probe(state); known.upper < target) return known.upper;
    nodes_ = 0;
    budget_ = node_budget;
    next_check_ = 0;
    stop_ = &stop;
    halted_ = false;
    const Finding finding =
        visit(state, hinted::address(rules_, state), target, {unlimited, unlimited}, 0);
    nodes += nodes_;
    return finding.bound;
  }

  /// The move that reached the target of the last test, if it was reached.
  typename R::Move proving_move() const { return proving_move_; }

  /// What is proven about an unfinished state, whatever its turn counter.
  Bounds probe(const State& state) const {
    return hinted::unfinished<R> & table_.find(hinted::address(rules_, state), 0).bounds;
  }

 private:
  using Move = typename R::Move;
  using Address = typename hinted::BucketOf<R>::Address;

  static constexpr float unlimited = std::numeric_limits<float>::infinity();
  /// Transpositions are counted once for each path, so sums must be kept from overflowing.
  static constexpr float highest_cost = 1e30F;
  /// A move is searched until it costs this much more than its nearest rival. Taking turns at
  /// every overtaking would spend the time on expanding the same nodes again.
  static constexpr float overshoot = 1.75F;
  /// A limit lies at least this far above the cost so far, so that every visit makes headway.
  static constexpr float least_growth = 1.5F;
  static constexpr std::uint64_t nodes_between_checks = 128;
  static constexpr std::size_t kept_guesses = std::size_t{1} << 14;
  static constexpr std::size_t kept_entries = std::size_t{1} << 16;

  /// A bound that answers the question, or else the cost of what is left to do.
  struct Finding {
    std::optional<Score> bound;
    ProofCost cost{};
  };

  /// A move that may yet reach the target, with its costs as the side that makes it sees them.
  struct Branch {
    ProofCost cost;
    int child;
  };

  struct Guess {
    std::uint64_t hash = 0;
    ProofCost cost;
  };

  /// The working space of one depth. On the heap, since a game may be thousands of plies long.
  struct Frame {
    static constexpr int capacity = ChildrenOf<R>::capacity;

    ChildrenOf<R> children;
    std::array<Address, capacity> addresses;
    FixedList<Branch, capacity> branches;
  };

  static ProofCost across(Step step, ProofCost cost) {
    return step.same_side ? cost : ProofCost{cost.disproof, cost.proof};
  }

  Frame& frame_at(int depth) {
    if (depth == std::ssize(frames_)) {
      hinted::check_depth(frames_.size());
      frames_.push_back(std::unique_ptr<Frame>(new Frame));
    }
    return *frames_[depth];
  }

  bool must_halt() {
    if (nodes_ >= next_check_ && !halted_) {
      halted_ = nodes_ >= budget_ || (*stop_ && (*stop_)());
      next_check_ = std::min(nodes_ + nodes_between_checks, budget_);
    }
    return halted_;
  }

  /// Searches until the question is answered or one of its costs reaches `limit`.
  Finding visit(const State& state, const Address& address, Score target, ProofCost limit,
                int depth) {
    const std::uint64_t before = nodes_++;
    Frame& frame = frame_at(depth);
    Verdict<Move> best = expand(state, target, frame);
    ProofCost cost;
    while (best.score < target && !frame.branches.empty()) {
      const Survey survey = survey_of(frame);
      cost = survey.cost;
      if (cost.proof >= limit.proof || cost.disproof >= limit.disproof || must_halt()) {
        table_.store(address, target, {}, cost, nodes_ - before);
        return {std::nullopt, cost};
      }
      Branch& branch = frame.branches[survey.cheapest];
      const ProofCost share{std::min(limit.proof, survey.runner_up * overshoot),
                            std::max(limit.disproof - cost.disproof + branch.cost.disproof,
                                     branch.cost.disproof * least_growth)};
      const auto& child = frame.children[branch.child];
      const Finding finding = descend(frame, branch.child, target, share, depth);
      if (finding.bound) {
        improve(best, child.step.back(*finding.bound), child.move);
        branch = frame.branches[frame.branches.size() - 1];
        frame.branches.truncate(frame.branches.size() - 1);
      } else {
        branch.cost = across(child.step, finding.cost);
      }
    }
    const bool reached = best.score >= target;
    if (depth == 0) proving_move_ = best.move;
    table_.store(address, target,
                 reached ? Bounds{.lower = best.score} : Bounds{.upper = best.score}, cost,
                 nodes_ - before);
    return {best.score};
  }

  Finding descend(const Frame& frame, int index, Score target, ProofCost limit, int depth) {
    const auto& child = frame.children[index];
    const Score asked = child.step.forward(target);
    if constexpr (HasFinish<R>) {
      if (hinted::near_end(rules_, child.state, asked))
        return {rules_.finish(child.state, asked, nodes_)};
    }
    return visit(child.state, frame.addresses[index], asked, across(child.step, limit), depth + 1);
  }

  /// Fills the frame with the moves that neither the hints nor the table decide.
  Verdict<Move> expand(const State& state, Score target, Frame& frame) {
    frame.children.clear();
    frame.branches.clear();
    Verdict<Move> best = hinted::expand(rules_, state, target, frame.children);
    const int count = best.score >= target ? 0 : frame.children.size();
    for (int i = 0; i < count; ++i) {
      frame.addresses[i] = hinted::address(rules_, frame.children[i].state);
      table_.prefetch(frame.addresses[i]);
    }
    for (int i = 0; i < count && best.score < target; ++i) {
      const auto& child = frame.children[i];
      const Score asked = child.step.forward(target);
      const auto found = table_.find(frame.addresses[i], asked);
      const Bounds known =
          child.step.back(found.bounds & (oracle_ ? oracle_(child.state) : hinted::unfinished<R>));
      if (known.decide(target)) {
        improve(best, known.answer(target), child.move);
        continue;
      }
      const ProofCost cost =
          found.cost ? *found.cost : guess(child.state, frame.addresses[i], asked);
      frame.branches.push_back({across(child.step, cost), i});
    }
    return best;
  }

  /// Nodes are expanded again and again, so recent guesses are kept. A wrong match does no harm.
  ProofCost guess([[maybe_unused]] const State& state, [[maybe_unused]] const Address& address,
                  [[maybe_unused]] Score target) {
    if constexpr (HasProofCost<R>) {
      if (guesses_.empty()) guesses_.resize(kept_guesses);
      const std::uint64_t hash = address.hash + static_cast<std::uint64_t>(target);
      Guess& kept = guesses_[hash % kept_guesses];
      if (kept.hash != hash) kept = {hash, rules_.proof_cost(state, target)};
      return kept.cost;
    } else {
      return {};
    }
  }

  static void improve(Verdict<Move>& best, Score score, const Move& move) {
    if (score > best.score) best = {score, move};
  }

  struct Survey {
    ProofCost cost{unlimited, 0};
    int cheapest = 0;
    float runner_up = unlimited;
  };

  static Survey survey_of(const Frame& frame) {
    Survey survey;
    for (int i = 0; i < frame.branches.size(); ++i) {
      const ProofCost cost = frame.branches[i].cost;
      survey.runner_up = std::min(survey.runner_up, std::max(survey.cost.proof, cost.proof));
      survey.cheapest = cost.proof < survey.cost.proof ? i : survey.cheapest;
      survey.cost.proof = std::min(survey.cost.proof, cost.proof);
      survey.cost.disproof += cost.disproof;
    }
    survey.cost.disproof = std::min(survey.cost.disproof, highest_cost);
    return survey;
  }

  const R& rules_;
  Oracle oracle_;
  DfpnTable<Address> table_;
  std::vector<std::unique_ptr<Frame>> frames_;
  std::vector<Guess> guesses_;
  const std::function<bool()>* stop_ = nullptr;
  std::uint64_t nodes_ = 0;
  std::uint64_t budget_ = 0;
  std::uint64_t next_check_ = 0;
  bool halted_ = false;
  Move proving_move_{};
};

}  // namespace gamesolve::detail
