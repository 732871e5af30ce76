#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "gamesolve/search/alpha_beta.hpp"
#include "gamesolve/search/any_engine.hpp"
#include "gamesolve/search/checkpoint/saved_proof_numbers.hpp"
#include "gamesolve/search/checkpoint/saved_transpositions.hpp"
#include "gamesolve/search/closed_set.hpp"
#include "gamesolve/search/dfpn.hpp"
#include "gamesolve/search/estimator.hpp"
#include "gamesolve/search/guide/guide.hpp"
#include "gamesolve/search/guide/typed_tree.hpp"
#include "gamesolve/search/typed_state.hpp"

namespace gamesolve::detail {

/// Joins the algorithms to one game. `options` have their memory and threads filled in.
template <class R>
class Engine : public AnyEngine {
 public:
  using State = typename R::State;

  Engine(const R& rules, const SolverOptions& options)
      : threads_(options.threads),
        memory_(options.memory),
        known_(rules, table_memory(), options),
        proofs_(known_.rules, table_memory() / (guide::TriesDfpn<R> ? 2 : 1) - set_memory(),
                &known_),
        estimator_(known_.rules, memory_ / 32,
                   [this](const State& state) { return probe_state(state).value; }),
        tree_(known_),
        guide_(tree_, options) {}

  void begin(const Position& root, Monitor& monitor) override {
    if constexpr (guide::Guided<R>) guide_.serve(root);
    begin_search(typed(root), monitor);
    prepare_for(typed(root), monitor);
  }
  void prepare(const Position& root, Monitor& monitor) override {
    prepare_for(typed(root), monitor);
  }
  std::optional<Answer> test(const Position& position, Score target, Method method,
                             std::uint64_t budget, Monitor& monitor) override {
    return test_state(typed(position), target, method, budget, monitor);
  }
  ProbeResult probe(const Position& position) const override {
    return probe_state(typed(position));
  }

  void begin_search([[maybe_unused]] const State& root, Monitor& monitor) {
    const auto stop = [&] { return monitor.expired(); };
    // Once the table has outgrown the caches, keeping earlier positions' entries costs little,
    // until a doubling would hold up one position for longer than its own search.
    if (known_.table.capacity() >= beyond_caches) {
      reserve(std::min(2 * stores_since_aging_, most_entries_kept), stop);
    }
    if (stores_since_aging_ > known_.table.capacity() / 2) {
      known_.table.age(stop);
      stores_since_aging_ = 0;
    }
    if constexpr (keeps_proofs) {
      const Bounds known = proofs_.is_used() ? probe_state(root).value : Bounds{};
      proofs_.begin(known.lower < 0 && known.upper > 0);
    }
  }

  /// `wants_dtz` tells that the draw rules bear on the root.
  void prepare_for([[maybe_unused]] const State& root, Monitor& monitor,
                   [[maybe_unused]] bool wants_dtz = false) {
    const Effort effort{monitor.earlier_nodes + monitor.nodes, own_memory(),
                        monitor.threads(threads_), [&] { return monitor.expired(); }};
    reserve(monitor.stores * table_headroom, effort.stop);
    if constexpr (HasPrepare<R>) {
      known_.rules.prepare(root, effort);
    }
    if constexpr (HasEndgames<R>) known_.tablebases.prepare(root, effort, monitor, wants_dtz);
  }

  bool has_dfpn() const override {
    if constexpr (guide::TriesDfpn<R>) {
      return guide_.favours_proof_numbers() &&
             known_.table.capacity() <= known_.table.most_capacity() / 2;
    }
    return hinted::UsesDfpn<R>;
  }

  std::optional<float> cost_of_winning([[maybe_unused]] const Position& position,
                                       [[maybe_unused]] bool win) const override {
    if constexpr (hinted::UsesDfpn<R> && Cyclic<R> && hinted::proves_any_length<R>) {
      const ProofCost cost = proofs_.cost(typed(position), win ? 1 : 0);
      return win ? cost.proof : cost.disproof;
    }
    return std::nullopt;
  }

  std::optional<Answer> test_state(const State& state, Score target, [[maybe_unused]] Method method,
                                   std::uint64_t budget, Monitor& monitor) {
    // A lower bound would come without its move, so only an upper one is of use here.
    const Bounds bounds = hinted::bounds(rules(), state, target);
    if (bounds.upper < target) return Answer{bounds.upper};
    if constexpr (keeps_proofs) {
      if (auto answer = probe_proof(state, target)) return answer;
    }
    if (method == Method::closed_set) return close_set(state, target, budget, monitor);
    if constexpr (may_use_dfpn) {
      if (method == Method::dfpn) return prove(state, target, budget, monitor);
    }
    if constexpr (guide::LearnsOrder<R>) {
      // In stints, between which the guide learns.
      const std::uint64_t end = monitor.nodes + budget;
      open_.clear();
      std::optional<Answer> answer;
      do {
        answer = alpha_beta(state, target, std::min(end - monitor.nodes, guide_.stint()), monitor);
      } while (!answer && monitor.nodes < end && !monitor.expired());
      return answer;
    }
    return alpha_beta(state, target, budget, monitor);
  }

  ProbeResult probe_state(const State& state) const {
    const Entry entry = known_.find(state, hinted::address(rules(), state));
    Bounds bounds = entry.bounds & known_.evident(state) & hinted::score_range(rules(), state);
    if constexpr (keeps_proofs) bounds = bounds & proofs_.probe(state);
    return {bounds, entry.work};
  }

  Bounds score_range(const AnyState& state) const override {
    return hinted::score_range(rules(), typed(state));
  }

  std::optional<Score> first_target([[maybe_unused]] const AnyState& state) override {
    if constexpr (HasFirstTarget<R>) {
      return rules().first_target(typed(state));
    } else {
      return std::nullopt;
    }
  }

  std::vector<std::string> move_order(const AnyState& any, Score target) const override {
    const State& state = typed(any);
    ChildrenOf<R> children;
    const auto verdict = hinted::expand(rules(), state, target, children);
    if (verdict.score >= target) return {rules().move_name(state, verdict.move)};
    if (children.size() > 1) hinted::order(rules(), state, target, children);
    std::vector<std::string> moves;
    while (std::ssize(moves) < children.size()) {
      const auto best = std::max_element(children.begin(), children.end(),
                                         [](auto& a, auto& b) { return a.priority < b.priority; });
      moves.push_back(rules().move_name(state, best->move));
      best->priority = INT_MIN;
    }
    return moves;
  }

  std::vector<Estimate> estimate(const Position& position,
                                 const EstimateRequest& request) override {
    // The clocked game of draw_rules_engine.hpp only proves, and has no positions of its own.
    if constexpr (GameRules<R>)
      return estimator_.estimate(position, request, evaluation(position, request));
    return {};
  }

  Result<Training> train(const Position& root, [[maybe_unused]] Monitor& monitor,
                         [[maybe_unused]] bool afresh) override {
    if constexpr (guide::Guided<R>) {
      guide_.serve(root);
      return guide_.train(guide::question_of(rules(), typed(root), 1), monitor, threads_, afresh);
    }
    return Error{
        root.info().name +
            " has its own order of moves and its own evaluation, so there is nothing to learn",
        {},
        Fault::usage};
  }

  CanonicalKey canonical_key(const AnyState& state) const override {
    return {bytes_of(hinted::table_key(rules(), typed(state))),
            hinted::banked(rules(), typed(state))};
  }

  std::span<const std::byte> built_in_book() const override {
    if constexpr (HasBuiltInBook<R>) {
      return rules().built_in_book();
    } else {
      return {};
    }
  }

  [[gnu::cold]] Savables savables([[maybe_unused]] const Position& root) override {
    using Bucket = hinted::BucketOf<R>;
    Savables parts;
    parts["transpositions"] = std::make_unique<checkpoint::SavedTranspositions<Bucket>>(
        known_.table, [this](std::uint64_t entries) { reserve(entries, [] { return false; }); });
    if constexpr (keeps_proofs)
      parts["proof numbers"] =
          std::make_unique<checkpoint::SavedProofNumbers<Bucket>>(proofs_.table());
    if constexpr (guide::Guided<R>)
      parts["guide"] = guide_.savable(guide::question_of(rules(), typed(root), 1));
    if constexpr (HasSavedTables<R>) parts["game"] = known_.rules.saved_tables(own_memory());
    return parts;
  }

  int key_version() const override {
    if constexpr (HasKeyVersion<R>) return R::key_version;
    return 0;
  }

 protected:
  static const State& typed(const AnyState& state) {
    return static_cast<const TypedState<R>&>(state).value();
  }
  static const State& typed(const Position& position) { return typed(position.state()); }
  /// The part of the cap that is left for the search under the draw rules.
  static std::size_t clocked_memory(std::size_t memory) { return HasDrawRules<R> ? memory / 8 : 0; }
  const R& rules() const { return known_.rules; }
  const Knowledge<R>& known() const { return known_; }

 private:
  static constexpr bool may_use_dfpn = hinted::UsesDfpn<R> || guide::TriesDfpn<R>;
  static constexpr bool closes_sets =
      Cyclic<R> && GameRules<R> && scoring_of<R> == Scoring::outcome;
  static constexpr bool keeps_proofs = may_use_dfpn || closes_sets;
  static constexpr std::uint64_t beyond_caches = 1 << 22;
  static constexpr std::uint64_t most_entries_kept = 1 << 25;
  static constexpr std::uint64_t solo_nodes = 4096;
  /// Room for the next search, which may be as long as all before it, with few collisions.
  /// Large entries get less, since clearing their memory costs more than the collisions do.
  static constexpr std::uint64_t table_headroom = sizeof(hinted::KeyOf<R>) == 16 ? 2 : 4;

  std::size_t own_memory() const { return memory_ / 100 * hinted::memory_share<R>; }
  std::size_t table_memory() const {
    return (memory_ - own_memory() - clocked_memory(memory_)) /
           (hinted::UsesDfpn<R> || closes_sets ? 2 : 1);
  }
  /// For a closed set while it grows, out of the half that is for proofs.
  std::size_t set_memory() const {
    return closes_sets ? table_memory() / (hinted::UsesDfpn<R> ? 5 : 2) : 0;
  }

  /// Where a guide chooses df-pn, that takes the half which the table has not grown into.
  void reserve(std::uint64_t entries, const std::function<bool()>& stop) {
    if constexpr (guide::TriesDfpn<R>) {
      if (proofs_.is_used()) entries = std::min(entries, known_.table.most_capacity() / 2);
    }
    known_.table.reserve(entries, stop);
  }

  std::shared_ptr<const guide::Network> evaluation(
      [[maybe_unused]] const Position& position, [[maybe_unused]] const EstimateRequest& request) {
    if constexpr (guide::LearnsEvaluation<R>) {
      guide_.serve(position);
      return guide_.evaluation(guide::question_of(rules(), typed(position), 1), request.limits,
                               request.uses_proofs);
    }
    return nullptr;
  }

  /// What one thread searches first, since starting the others would cost a short search more than
  /// they save it.
  static std::uint64_t solo_share(const Monitor& monitor) {
    return monitor.nodes < 8 * solo_nodes ? solo_nodes : solo_nodes / 16;
  }

  std::optional<Answer> alpha_beta(const State& state, Score target, std::uint64_t budget,
                                   Monitor& monitor) {
    const int threads = monitor.threads(threads_);
    if (threads == 1) return search(state, target, 1, true, budget, monitor);
    const std::uint64_t solo = solo_share(monitor);
    auto answer = search(state, target, 1, false, std::min(budget, solo), monitor);
    if (answer || budget <= solo || monitor.expired()) return answer;
    return search(state, target, threads, true, budget - solo, monitor);
  }

  /// On the leading thread, while the others search. Gives the nodes that it took.
  std::uint64_t teach(const State& state, Score target, std::uint64_t budget) {
    open_.push_back(guide::question_of(rules(), state, target));
    TimeCheck check(search_threads_, true);
    const std::uint64_t nodes = guide_.learn(
        open_, budget / 3, [&](std::uint64_t spent) { return check.must_stop(spent); });
    workers_[0]->learned.use(guide_.order());
    return nodes;
  }

  std::optional<Answer> search(const State& state, Score target, int threads,
                               [[maybe_unused]] bool may_learn, std::uint64_t budget,
                               Monitor& monitor) {
    while (std::ssize(workers_) < threads) {
      workers_.push_back(std::make_unique<AlphaBeta<R>>(known_, search_threads_));
    }
    // Threads part at the root if all its moves will be needed, and else one level down.
    bool expected_all_node = false;
    if constexpr (HasFirstTarget<R>) {
      expected_all_node = threads > 1 && rules().first_target(state) < target;
    }
    std::optional<Verdict<typename R::Move>> found;
    std::mutex found_lock;
    std::uint64_t learning = 0;
    if constexpr (guide::LearnsOrder<R>) {
      for (const auto& worker : workers_) worker->learned.use(guide_.order());
    }
    const auto work = [&](int index) {
      if constexpr (guide::LearnsOrder<R>) {
        if (index == 0 && may_learn && guide_.is_due()) learning = teach(state, target, budget);
      }
      const auto verdict = workers_[index]->search(state, target, expected_all_node, index == 0);
      const std::lock_guard lock(found_lock);
      if (verdict) found = verdict;
    };
    search_threads_.run(threads, budget, monitor, std::cref(work));
    [[maybe_unused]] const std::uint64_t before = monitor.nodes += learning;
    for (int index = 0; index < threads; ++index) {
      const std::uint64_t stores = workers_[index]->take_stores();
      stores_since_aging_ += stores;
      monitor.stores += stores;
      monitor.nodes += workers_[index]->take_nodes();
    }
    if constexpr (guide::LearnsOrder<R>) {
      guide_.count(monitor.nodes - before);
      if (may_learn) open_ = std::move(workers_[0]->learned.unfinished);
    }
    return answer_of(state, target, found);
  }

  std::optional<Answer> answer_of(const State& state, Score target,
                                  const std::optional<Verdict<typename R::Move>>& found) const {
    if (!found) return std::nullopt;
    if (found->score < target) return Answer{found->score};
    return Answer{found->score, rules().move_name(state, found->move)};
  }

  /// A move that df-pn or a closed set has already shown to reach the target.
  std::optional<Answer> probe_proof(const State& state, Score target) const {
    // Every move lasts that long, and the hints know which one a person expects.
    if (target <= loss_in(2) || !proofs_.is_used()) return std::nullopt;
    for (const auto& move : rules().legal_moves(state)) {
      const State next = rules().play(state, move);
      const auto over = final_score(rules(), next);
      const Bounds later = over ? Bounds::exactly(*over) : proofs_.probe(next);
      const Score bound = step_between(rules(), state, next).back(later).lower;
      if (bound >= target) return Answer{bound, rules().move_name(state, move)};
    }
    return std::nullopt;
  }

  std::optional<Answer> prove(const State& state, Score target, std::uint64_t budget,
                              Monitor& monitor) {
    const auto run = [&](std::uint64_t nodes, int threads) {
      return proofs_.test(
          state, target, nodes, monitor.nodes, [&] { return monitor.expired(); }, threads);
    };
    const int threads = monitor.threads(threads_);
    // A node of df-pn takes as long as several of alpha-beta.
    const std::uint64_t solo = threads == 1 ? budget : std::min(budget, solo_share(monitor) / 4);
    proofs_.make_way_for(budget);
    std::optional<Score> bound = run(solo, 1);
    if (!bound && solo < budget && !monitor.expired()) bound = run(budget - solo, threads);
    if (!bound) return std::nullopt;
    return answer_of(state, target, {{*bound, proofs_.proving_move()}});
  }

  std::optional<Answer> close_set([[maybe_unused]] const State& state,
                                  [[maybe_unused]] Score target,
                                  [[maybe_unused]] std::uint64_t budget,
                                  [[maybe_unused]] Monitor& monitor) {
    if constexpr (closes_sets) {
      if (target != 0 && target != 1) return std::nullopt;
      proofs_.make_way_for(budget);
      return answer_of(
          state, target,
          ClosedSet<R>(known_, proofs_.table(), set_memory())
              .search(state, target, budget, monitor.nodes, [&] { return monitor.expired(); }));
    }
    return std::nullopt;
  }

  SearchThreads search_threads_;
  int threads_;
  std::size_t memory_;
  Knowledge<R> known_;
  std::conditional_t<keeps_proofs, Dfpn<R>, Absent> proofs_;
  std::conditional_t<GameRules<R>, Estimator<R>, Absent> estimator_;
  std::conditional_t<guide::Guided<R>, guide::TypedTree<R>, Absent> tree_;
  std::conditional_t<guide::Guided<R>, guide::Guide, Absent> guide_;
  std::vector<guide::Question> open_;  ///< where the last stint spent its nodes
  std::vector<std::unique_ptr<AlphaBeta<R>>> workers_;
  std::uint64_t stores_since_aging_ = 0;
};

}  // namespace gamesolve::detail
