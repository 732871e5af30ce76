#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "gamesolve/platform/thread_pool.hpp"
#include "gamesolve/search/dfpn_worker.hpp"

namespace gamesolve::detail {

/// Depth-first proof-number search (df-pn). It answers the same question as alpha-beta, "is the
/// score at least `target`?", but always works where the answer looks cheapest. A proof needs one
/// move, so it costs as much as the cheapest; a disproof must refute every move, so it costs their
/// sum. The attacker is the side that needs a win: the one to move if the target is above zero.
///
/// Most targets count the plies left, and each move uses one up, so no state comes back with the
/// same target. The targets 1 and 0 ask for a win of any length. There a repetition ends the line,
/// but what follows from that alone changes only costs. So no bound depends on the path to it.
///
/// Threads all start from the root and share the table. Each shuns the moves that others are in.
template <class R>
class Dfpn {
  static_assert(scoring_of<R> == Scoring::outcome, "proof-number search needs Scoring::outcome");

 public:
  using State = typename R::State;
  using Table = DfpnTable<typename DfpnShared<R>::Address>;

  /// `rules` must outlive it, and so must `known`, which tells what is proven elsewhere.
  Dfpn(const R& rules, std::size_t memory, const Knowledge<R>* known = nullptr)
      : shared_{rules, known, Table(memory)} {}

  /// Before a new position. If that is foreign to a large table, the table would only slow a long
  /// search down, and will be emptied for one. Short ones, as a proof needs them, still find it.
  void begin(bool is_foreign) { is_stale_ = is_foreign && shared_.table.size() > kept_entries; }

  bool is_used() const { return shared_.table.size() > 0; }
  /// During a test, only to visit it from `stop`.
  Table& table() { return shared_.table; }
  const Table& table() const { return shared_.table; }

  /// A bound that answers the question for an unfinished state. Nothing if `node_budget` more nodes
  /// were not enough, if `stop` came first, or if the answer hangs on repetitions. Asking again
  /// resumes. Only the calling thread calls `stop`.
  std::optional<Score> test(const State& state, Score target, std::uint64_t node_budget,
                            std::uint64_t& nodes, const std::function<bool()>& stop,
                            int threads = 1) {
    // The table keeps no moves, so a lower bound is found again from the children.
    if (const Bounds known = probe(state); known.upper < target) return known.upper;
    shared_.spent = 0;
    shared_.budget = node_budget;
    std::optional<Verdict<Move>> verdict;
    do {
      verdict = search(state, target, stop, threads);
    } while (store_unstored() && !verdict && shared_.spent < node_budget);
    nodes += shared_.spent;
    if (!verdict) return std::nullopt;
    proving_move_ = verdict->move;
    return verdict->score;
  }

  /// Before a search of so many nodes uses the table.
  void make_way_for(std::uint64_t nodes) {
    if (!is_stale_ || nodes < shared_.table.size() / 16) return;
    shared_.table.clear();
    is_stale_ = false;
  }

  /// What it should still take to answer the question.
  ProofCost cost(const State& state, Score target) const {
    const auto found = shared_.table.find(hinted::address(shared_.rules, state), target);
    return found.cost ? *found.cost : hinted::proof_cost(shared_.rules, state, target);
  }

  /// The move that reached the target of the last test, if it was reached.
  typename R::Move proving_move() const { return proving_move_; }

  /// What is proven about an unfinished state, whatever its turn counter.
  Bounds probe(const State& state) const {
    return hinted::unfinished<R> &
           shared_.table.find(hinted::address(shared_.rules, state), 0).bounds;
  }

 private:
  using Move = typename R::Move;

  static constexpr std::size_t kept_entries = std::size_t{1} << 16;

  std::optional<Verdict<Move>> search(const State& state, Score target,
                                      const std::function<bool()>& stop, int threads) {
    while (std::ssize(workers_) < threads)
      workers_.push_back(std::make_unique<DfpnWorker<R>>(shared_));
    shared_.over = false;
    shared_.is_parallel = threads > 1;
    if (threads == 1) return workers_[0]->search(state, target, stop);

    if (!shared_.busy) shared_.busy = std::make_unique<AbdadaTable>();
    const std::function<bool()> never;
    std::optional<Verdict<Move>> found;
    std::mutex found_lock;
    run_in_parallel(threads, shared_.over, [&](int index) {
      const auto verdict = workers_[index]->search(state, target, index == 0 ? stop : never);
      shared_.over = true;
      const std::lock_guard lock(found_lock);
      if (verdict) found = verdict;
    });
    return found;
  }

  /// True if the threads had come to a halt for want of room.
  bool store_unstored() {
    bool any = false;
    for (const auto& worker : workers_) {
      for (const auto& record : worker->unstored) shared_.table.store(record);
      any = any || !worker->unstored.empty();
      worker->unstored.clear();
    }
    return any;
  }

  DfpnShared<R> shared_;
  std::vector<std::unique_ptr<DfpnWorker<R>>> workers_;
  Move proving_move_{};
  bool is_stale_ = false;
};

}  // namespace gamesolve::detail
