#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "gamesolve/search/abdada.hpp"
#include "gamesolve/search/dfpn_survey.hpp"
#include "gamesolve/search/dfpn_table.hpp"
#include "gamesolve/search/hinted.hpp"
#include "gamesolve/search/knowledge.hpp"
#include "gamesolve/search/proof_cost.hpp"

namespace gamesolve::detail {

/// What the threads of a proof-number search share.
template <class R>
struct DfpnShared {
  using Address = typename hinted::BucketOf<R>::Address;

  const R& rules;
  const Knowledge<R>* known;  ///< what is proven elsewhere, as by endgame tables; may be null
  DfpnTable<Address> table;
  std::unique_ptr<AbdadaTable> busy{};
  bool is_parallel = false;
  std::uint64_t budget = 0;
  std::atomic<bool> over = false;
  alignas(64) std::atomic<std::uint64_t> spent = 0;
};

/// One thread of dfpn.hpp's search.
template <class R>
class alignas(64) DfpnWorker {
 public:
  using State = typename R::State;
  using Move = typename R::Move;
  using Address = typename DfpnShared<R>::Address;
  using Record = typename DfpnTable<Address>::Record;

  explicit DfpnWorker(DfpnShared<R>& shared) : shared_(shared), rules_(shared.rules) {}

  /// Nothing if it was halted, or if only repetitions stand in the way of the target.
  std::optional<Verdict<Move>> search(const State& root, Score target,
                                      const std::function<bool()>& stop) {
    nodes_ = counted_ = next_check_ = 0;
    unwind_to_ = not_unwinding;
    stop_ = &stop;
    parallel_ = shared_.is_parallel;
    may_repeat_ = Cyclic<R> && (target == 0 || target == 1);
    const Finding finding =
        visit(root, hinted::address(rules_, root), target, {unlimited_cost, unlimited_cost}, 0);
    shared_.spent += nodes_ - counted_;
    if (!finding.bound) return std::nullopt;
    return Verdict<Move>{*finding.bound, root_move_};
  }

  /// What found no room in the table, which cannot grow while other threads use it.
  std::vector<Record> unstored;

 private:
  using Node = Child<State, Move>;

  static constexpr int not_unwinding = std::numeric_limits<int>::max();
  /// A move is searched until it costs this much more than its nearest rival. Taking turns at
  /// every overtaking would spend the time on expanding the same nodes again.
  static constexpr float overshoot = 1.75F;
  /// An attacker without a horizon gets less, since nothing else ends a line that makes no headway.
  static constexpr float endless_overshoot = 1.25F;
  /// A limit lies at least this far above the cost so far, so that every visit makes headway.
  static constexpr float least_growth = 1.5F;
  /// What a repetition multiplies the attacker's cost by.
  static constexpr float repetition_penalty = 4;
  /// How much dearer a move may be and yet go before one that another thread is in. The defender's
  /// are all needed for a win, so little is lost by parting there.
  static constexpr float attacker_detour = 2;
  static constexpr float defender_detour = 8;
  /// Without a horizon, a line this long counts as a repetition.
  static constexpr int longest_line = 1000;
  static constexpr std::uint64_t nodes_between_checks = 128;
  static constexpr std::uint64_t nodes_between_parallel_checks = 32;
  static constexpr std::size_t kept_guesses = std::size_t{1} << 14;

  /// A bound that answers the question, or else the cost of what is left to do.
  struct Finding {
    std::optional<Score> bound;
    ProofCost cost{};
    bool repeats = false;  ///< the attacker fails here, but only because of the way that he came
  };

  struct Guess {
    std::uint64_t hash = 0;
    ProofCost cost;
  };

  /// The working space of one depth. On the heap, since a game may be thousands of plies long.
  struct Frame {
    static constexpr int capacity = ChildrenOf<R>::capacity;

    Address address;
    Score target;
    float attack;  ///< what the attacker's proof was last thought to cost
    /// If a move was dropped for repeating: `attack` of the position that came back.
    std::optional<float> repetition;
    Verdict<Move> best;
    ChildrenOf<R> children;
    std::array<Address, capacity> addresses;
    FixedList<DfpnBranch, capacity> branches;

    bool attacks() const { return target > 0; }
    bool is_open() const {
      return best.score < target && !branches.empty() && (attacks() || !repetition);
    }
    void improve(Score score, const Move& move) {
      if (score > best.score) best = {score, move};
    }
    void drop(int branch) {
      branches[branch] = branches[branches.size() - 1];
      branches.truncate(branches.size() - 1);
    }
  };

  static ProofCost across(Step step, ProofCost cost) {
    return step.same_side ? cost : ProofCost{cost.disproof, cost.proof};
  }

  /// Without guesses there are no best moves, and costs for a horizon are tuned to plain sums.
  bool widens() const { return HasProofCost<R> ? may_repeat_ : HasEvaluate<R>; }

  Frame& frame_at(int depth) {
    if (depth == std::ssize(frames_)) {
      hinted::check_depth(frames_.size());
      frames_.push_back(std::unique_ptr<Frame>(new Frame));
    }
    return *frames_[depth];
  }

  bool must_leave(int depth) {
    if (depth <= unwind_to_) {
      unwind_to_ = not_unwinding;
      if (nodes_ >= next_check_) check(depth);
    }
    return depth > unwind_to_;
  }

  /// Looks at the limits, and whether another thread has settled a node on this one's path.
  [[gnu::noinline]] void check(int depth) {
    const std::uint64_t spent = shared_.spent += nodes_ - std::exchange(counted_, nodes_);
    if (spent >= shared_.budget || (*stop_ && (*stop_)())) shared_.over = true;
    if (shared_.over) {
      unwind_to_ = -1;
      return;
    }
    next_check_ =
        nodes_ + std::min(parallel_ ? nodes_between_parallel_checks : nodes_between_checks,
                          shared_.budget - spent);
    for (int above = 1; parallel_ && above <= depth; ++above) {
      const Frame& frame = *frames_[above];
      if (!shared_.table.find(frame.address, frame.target).bounds.decide(frame.target)) continue;
      unwind_to_ = above - 1;
      return;
    }
  }

  /// Searches until the question is answered or one of its costs reaches `limit`.
  Finding visit(const State& state, const Address& address, Score target, ProofCost limit,
                int depth) {
    const std::uint64_t before = nodes_++;
    Frame& frame = frame_at(depth);
    frame.address = address;
    frame.target = target;
    expand(state, frame, depth);
    Finding finding;
    while (frame.is_open()) {
      const DfpnSurvey survey = survey_of(frame.branches, widens() && frame.attacks());
      finding.cost = survey.cost;
      frame.attack = frame.attacks() ? survey.cost.proof : survey.cost.disproof;
      if (survey.cost.proof >= limit.proof || survey.cost.disproof >= limit.disproof ||
          must_leave(depth))
        break;
      search_branch(frame, survey, limit, depth);
    }
    Bounds bounds;
    if (frame.best.score >= target) {
      finding.bound = bounds.lower = frame.best.score;
    } else if (!frame.is_open() && !frame.repetition) {
      finding.bound = bounds.upper = frame.best.score;
    } else if (!frame.is_open()) {
      finding = {std::nullopt, cost_of_repeating(frame), true};
    }
    if (depth == 0) root_move_ = frame.best.move;
    store(
        {address, target, bounds, finding.cost, static_cast<int>(std::bit_width(nodes_ - before))});
    return finding;
  }

  /// No bound may be stored, since by another way the attacker may win here. He is only put off.
  ProofCost cost_of_repeating(const Frame& frame) const {
    const ProofCost old =
        shared_.table.find(frame.address, frame.target).cost.value_or(ProofCost{});
    const float before = std::max(*frame.repetition, frame.attacks() ? old.proof : old.disproof);
    const float attack = std::min(repetition_penalty * before, highest_cost);
    return frame.attacks() ? ProofCost{attack, 1} : ProofCost{1, attack};
  }

  void store(const Record& record) {
    if (!parallel_) return shared_.table.store(record);
    if (shared_.table.try_store(record)) return;
    unstored.push_back(record);
    shared_.over = true;
  }

  void search_branch(Frame& frame, DfpnSurvey survey, ProofCost limit, int depth) {
    if (parallel_) {
      survey.shun(frame.branches, frame.attacks() ? attacker_detour : defender_detour,
                  [&](int child) { return shared_.busy->is_busy(frame.addresses[child].hash); });
    }
    DfpnBranch& branch = frame.branches[survey.cheapest];
    const float slack = may_repeat_ && frame.attacks() ? endless_overshoot : overshoot;
    ProofCost share{std::min(limit.proof, survey.runner_up * slack),
                    std::max(limit.disproof - survey.cost.disproof + branch.cost.disproof,
                             branch.cost.disproof * least_growth)};
    if (share.proof <= branch.cost.proof) share.proof = branch.cost.proof * least_growth;
    const Node& child = frame.children[branch.child];
    const Finding finding = descend(frame, branch.child, share, depth);
    const ProofCost cost = across(child.step, finding.cost);
    if (finding.bound) {
      frame.improve(child.step.back(*finding.bound), child.move);
      frame.drop(survey.cheapest);
    } else if (finding.repeats) {
      frame.repetition = frame.attacks() ? cost.proof : cost.disproof;
      frame.drop(survey.cheapest);
    } else {
      branch.cost = cost;
    }
    if (parallel_) refresh(frame);
  }

  Finding descend(const Frame& frame, int index, ProofCost limit, int depth) {
    const Node& child = frame.children[index];
    const Address& address = frame.addresses[index];
    const Score asked = child.step.forward(frame.target);
    if constexpr (HasFinish<R>) {
      if (hinted::near_end(rules_, child.state, asked))
        return {rules_.finish(child.state, asked, nodes_)};
    }
    if (may_repeat_ && depth >= longest_line) return {{}, {highest_cost, highest_cost}, true};
    const bool entered = parallel_ && shared_.busy->enter(address.hash);
    if constexpr (Cyclic<R>) ++on_path(frame.address);
    const Finding finding =
        visit(child.state, address, asked, across(child.step, limit), depth + 1);
    if constexpr (Cyclic<R>) --on_path(frame.address);
    if (entered) shared_.busy->leave(address.hash);
    return finding;
  }

  /// Fills the frame with the moves that neither the hints nor the tables decide.
  void expand(const State& state, Frame& frame, int depth) {
    frame.children.clear();
    frame.branches.clear();
    frame.repetition.reset();
    frame.attack = 1;
    frame.best = hinted::expand(rules_, state, frame.target, frame.children);
    const int count = frame.best.score >= frame.target ? 0 : frame.children.size();
    // Alpha-beta's entries pay where it does much of the work, or df-pn has no horizon of its own.
    const bool looks_up = shared_.known != nullptr && (!hinted::UsesDfpn<R> || may_repeat_);
    for (int i = 0; i < count; ++i) {
      frame.addresses[i] = hinted::address(rules_, frame.children[i].state);
      shared_.table.prefetch(frame.addresses[i]);
      if (looks_up) shared_.known->table.prefetch(frame.addresses[i]);
    }
    for (int i = 0; i < count && frame.best.score < frame.target; ++i) {
      const Node& child = frame.children[i];
      const Address& address = frame.addresses[i];
      const Score asked = child.step.forward(frame.target);
      const auto found = shared_.table.find(address, asked);
      const Bounds known =
          child.step.back(found.bounds & known_elsewhere(child.state, address, looks_up));
      if (known.decide(frame.target)) {
        frame.improve(known.answer(frame.target), child.move);
      } else if (const Frame* earlier = repeated(address, asked, depth)) {
        frame.repetition = earlier->attack;
      } else {
        const ProofCost cost = found.cost ? *found.cost : guess(child.state, address, asked);
        frame.branches.push_back({across(child.step, cost), i});
      }
    }
  }

  /// Takes in what other threads have found about the frame's moves.
  void refresh(Frame& frame) const {
    for (int i = frame.branches.size() - 1; i >= 0; --i) {
      DfpnBranch& branch = frame.branches[i];
      const Node& child = frame.children[branch.child];
      const auto found =
          shared_.table.find(frame.addresses[branch.child], child.step.forward(frame.target));
      if (const Bounds known = child.step.back(found.bounds); known.decide(frame.target)) {
        frame.improve(known.answer(frame.target), child.move);
        frame.drop(i);
      } else if (found.cost) {
        branch.cost = across(child.step, *found.cost);
      }
    }
  }

  Bounds known_elsewhere(const State& state, const Address& address, bool looks_up) const {
    if (shared_.known == nullptr) return hinted::unfinished<R>;
    return looks_up ? shared_.known->proven(state, address) : shared_.known->evident(state);
  }

  /// Counts the positions above the node in hand by a few bits of their hash.
  std::uint16_t& on_path(const Address& address) {
    return on_path_[address.hash % on_path_.size()];
  }

  /// The frame in which a position is already being searched. A wrong match proves nothing.
  const Frame* repeated(const Address& address, Score target, int depth) {
    if (!may_repeat_ || (on_path(address) == 0 && frames_[depth]->address.hash != address.hash))
      return nullptr;
    for (; depth >= 0; --depth) {
      const Frame* frame = frames_[depth].get();
      if (frame->address.hash == address.hash && frame->target == target) return frame;
    }
    return nullptr;
  }

  /// Nodes are expanded again and again, so recent guesses are kept. A wrong match does no harm.
  ProofCost guess([[maybe_unused]] const State& state, [[maybe_unused]] const Address& address,
                  [[maybe_unused]] Score target) {
    if constexpr (HasProofCost<R> || HasEvaluate<R>) {
      if (guesses_.empty()) guesses_.resize(kept_guesses);
      const std::uint64_t hash = address.hash + static_cast<std::uint64_t>(target);
      Guess& kept = guesses_[hash % kept_guesses];
      if (kept.hash != hash) kept = {hash, hinted::proof_cost(rules_, state, target)};
      return kept.cost;
    } else {
      return {};
    }
  }

  DfpnShared<R>& shared_;
  const R& rules_;
  std::vector<std::unique_ptr<Frame>> frames_;
  std::vector<Guess> guesses_;
  std::array<std::uint16_t, Cyclic<R> ? 2048 : 1> on_path_{};
  const std::function<bool()>* stop_ = nullptr;
  std::uint64_t nodes_ = 0;
  std::uint64_t counted_ = 0;  ///< the nodes that are in `shared_.spent`
  std::uint64_t next_check_ = 0;
  int unwind_to_ = not_unwinding;  ///< the depth at which the search goes on; -1 to end it
  bool parallel_ = false;
  bool may_repeat_ = false;
  Move root_move_{};
};

}  // namespace gamesolve::detail
