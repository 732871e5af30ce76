#pragma once

#include <array>
#include <climits>
#include <memory>
#include <optional>
#include <vector>

#include "gamesolve/search/guide/learned_order.hpp"
#include "gamesolve/search/knowledge.hpp"
#include "gamesolve/search/search_threads.hpp"

namespace gamesolve::detail {

/// One thread's null-window alpha-beta search. Every function asks "is the score at least
/// `target`?" and answers with a bound, as hints.hpp describes.
///
/// Threads all start from the root and spread out by ABDADA: at an expected all-node, where every
/// child will probably be needed, a thread defers the children that another is searching. Each also
/// checks now and then whether another has settled a node on its own path, and if so unwinds to it.
template <class R>
class alignas(64) AlphaBeta {
 public:
  using State = typename R::State;
  using Move = typename R::Move;

  /// A guide's trial also reads from `background`.
  AlphaBeta(Knowledge<R>& knowledge, SearchThreads& threads,
            const Knowledge<R>* background = nullptr)
      : known_(knowledge), threads_(threads), background_(background) {}

  /// Unlike a node inside the tree, the root must name its move. Nothing if it was stopped.
  std::optional<Verdict<Move>> search(const State& root, Score target, bool expected_all_node,
                                      bool leads) {
    nodes_ = 1;
    stores_ = 0;
    unwind_to_ = not_unwinding;
    shared_ = threads_.shared();
    time_check_.emplace(threads_, leads);
    frame_at(0).expected_all_node = expected_all_node;
    if constexpr (learns_order) learned.unfinished.clear();
    const Address address = hinted::address(rules(), root);
    const Verdict<Move> verdict = explore(root, target, known_.find(root, address), 0);
    if (unwind_to_ != not_unwinding) return std::nullopt;
    known_.store(root, address, target, verdict, nodes_);
    return verdict;
  }

  std::uint64_t take_nodes() { return std::exchange(nodes_, 0); }
  std::uint64_t take_stores() { return std::exchange(stores_, 0); }

  static constexpr bool learns_order = guide::LearnsOrder<R>;
  [[no_unique_address]] std::conditional_t<learns_order, guide::LearnedOrder<R>, Absent> learned;

 private:
  using Address = typename Knowledge<R>::Address;
  using Node = Child<State, Move>;
  static constexpr int capacity = ChildrenOf<R>::capacity;
  static constexpr int not_unwinding = INT_MAX;

  /// The working space of one depth. On the heap, since a game may be thousands of plies long.
  struct Frame {
    ChildrenOf<R> children;
    std::array<Address, capacity> addresses;  ///< of the children, if `located`
    std::array<int, capacity> queue;
    Player side;  ///< only for a learned order
    bool located;
    bool expected_all_node = false;  ///< a guess, made only while threads share the search
    // The child being searched, if other threads may settle it.
    const State* watched = nullptr;
    Address watched_address;
    Score watched_target;
  };

  const R& rules() const { return known_.rules; }

  [[gnu::always_inline]] Entry find(const State& state, const Address& address) const {
    Entry entry = known_.find(state, address);
    if constexpr (learns_order) {
      if (background_ != nullptr) [[unlikely]]
        entry.bounds = entry.bounds & background_->proven(state);
    }
    return entry;
  }

  [[gnu::always_inline]] Frame& frame_at(int depth) {
    if (depth == std::ssize(frames_)) add_frame();
    return *frames_[depth];
  }
  // Not make_unique, which would zero it.
  [[gnu::noinline]] void add_frame() {
    hinted::check_depth(frames_.size());
    frames_.push_back(std::unique_ptr<Frame>(new Frame));
  }

  Score visit(const State& state, const Address& address, Score target, int depth) {
    if (time_check_->due(++nodes_)) [[unlikely]] {
      check_time(depth);
      if (unwind_to_ != not_unwinding) return 0;
    }
    const Entry entry = find(state, address);
    if (entry.bounds.decide(target)) return entry.bounds.answer(target);

    const std::uint64_t before = nodes_;
    const Verdict<Move> verdict = explore(state, target, entry, depth);
    if (unwind_to_ != not_unwinding) {
      if constexpr (learns_order) {
        if (unwind_to_ == 0 && nodes_ - before > std::max<std::uint64_t>(nodes_ / 10, 1000))
          learned.unfinished.push_back(guide::question_of(rules(), state, target));
      }
      return 0;
    }
    known_.store(state, address, target, verdict, nodes_ - before);
    ++stores_;
    return verdict.score;
  }

  [[gnu::always_inline]] Verdict<Move> explore(const State& state, Score target, const Entry& entry,
                                               int depth) {
    // A move that only put off a quick loss, as iterative deepening stores them, is a poor guess.
    const bool stale = scoring_of<R> == Scoring::speed && entry.bounds.lower + 2 < target;
    const int table_move = stale ? 0 : entry.move;
    Frame& frame = frame_at(depth);
    frame.children.clear();
    Verdict<Move> best = expand(state, target, frame);
    if (best.score >= target || frame.children.empty()) return best;

    if constexpr (!learns_order) {
      frame.located = hinted::looks_up_children(rules(), state, target);
      for (int i = 0; frame.located && i < frame.children.size(); ++i)
        locate(frame, i, frame.children[i].state);
    }
    // A cheap order is free here, while the entries are on their way from memory. In a subtree
    // that is worth sharing, the order may be a costly one.
    const bool ordered = hinted::OrdersCheaply<R> && table_move == 0 &&
                         !(HasWorthSharing<R> && hinted::worth_sharing(rules(), state));
    if (ordered && frame.children.size() > 1) hinted::order(rules(), state, target, frame.children);
    if (enhanced_transposition_cutoff(frame, target, best)) return best;

    bool eldest = true;
    if (table_move != 0) {
      // The transposition table's move usually cuts off again, and then the rest need no ordering.
      for (int i = 0; i < frame.children.size(); ++i) {
        if (hinted::move_number(rules(), state, frame.children[i].move) != table_move) continue;
        if (try_child(frame, i, target, depth, best)) return best;
        remove_child(frame, i);
        eldest = false;
        break;
      }
    }

    const int count = frame.children.size();
    if constexpr (learns_order) {
      if (learned.is_on() && count > 1)
        learned.order(rules(), state, target, frame.children, depth);
    } else if (!ordered && count > 1) {
      hinted::order(rules(), state, target, frame.children);
    }
    queue_by_priority(frame);
    int deferred = 0;
    for (int turn = 0; turn < count; ++turn, eldest = false) {
      const int i = frame.queue[turn];
      if (shared_ && defers(frame, i, eldest)) {
        frame.queue[deferred++] = i;
      } else if (try_child(frame, i, target, depth, best)) {
        return best;
      }
    }
    for (int turn = 0; turn < deferred; ++turn) {
      if (try_child(frame, frame.queue[turn], target, depth, best)) break;
    }
    return best;
  }

  /// Plain rules are slow enough to hide the wait for a child's entry behind the next moves.
  [[gnu::always_inline]] Verdict<Move> expand(const State& state, Score target, Frame& frame) {
    if constexpr (learns_order) {
      frame.side = rules().turn(state);
      frame.located = hinted::looks_up_children(rules(), state, target);
      return hinted::expand_by_bounds(rules(), state, target, frame.children,
                                      [&](const State& next) {
                                        if (frame.located)
                                          locate(frame, frame.children.size(), next);
                                      });
    } else {
      return hinted::expand(rules(), state, target, frame.children);
    }
  }

  [[gnu::always_inline]] void locate(Frame& frame, int index, const State& child) {
    frame.addresses[index] = hinted::address(rules(), child);
    known_.table.prefetch(frame.addresses[index]);
  }

  /// Looks every child up before any is searched. Drops those known to fail, and is true if one
  /// is known to succeed.
  [[gnu::always_inline]] bool enhanced_transposition_cutoff(Frame& frame, Score target,
                                                            Verdict<Move>& best) {
    const int count = frame.children.size();
    if (!frame.located && scoring_of<R> != Scoring::outcome && !HasEndgames<R>) return false;
    int kept = 0;
    for (int i = 0; i < count; ++i) {
      const Node& child = frame.children[i];
      Bounds bounds = known_.evident(child.state);
      if (frame.located) bounds = bounds & find(child.state, frame.addresses[i]).bounds;
      bounds = back(child, bounds);
      if (bounds.lower >= target) {
        best = {bounds.lower, child.move};
        return true;
      }
      if (bounds.upper < target) {
        best.score = std::max(best.score, bounds.upper);
      } else {
        if (kept != i) move_child(frame, i, kept);
        ++kept;
      }
    }
    frame.children.truncate(kept);
    return false;
  }

  /// True if the node needs no more work: the child reached the target, or the thread unwinds.
  [[gnu::always_inline]] bool try_child(Frame& frame, int index, Score target, int depth,
                                        Verdict<Move>& best) {
    const Node& child = frame.children[index];
    const Score asked = step_of(child).forward(target);
    Score score = 0;
    [[maybe_unused]] const std::uint64_t before = nodes_;
    if constexpr (learns_order) {
      if (learned.keeps_history()) learned.play(child.move, frame.side, depth);
    }
    if (hinted::near_end(rules(), child.state, asked)) {
      if constexpr (HasFinish<R>) score = rules().finish(child.state, asked, nodes_);
    } else {
      if (!frame.located) frame.addresses[index] = hinted::address(rules(), child.state);
      score = shared_ && hinted::worth_sharing(rules(), child.state)
                  ? visit_shared(frame, index, asked, depth + 1)
                  : visit(child.state, frame.addresses[index], asked, depth + 1);
      if (unwind_to_ != not_unwinding) return true;
    }
    score = back(child, Bounds::exactly(score)).lower;
    if (score > best.score) best = {score, child.move};
    if constexpr (learns_order) {
      if (learned.keeps_history()) learned.record(score >= target, nodes_ - before, depth);
    }
    return score >= target;
  }

  [[gnu::noinline]] Score visit_shared(Frame& parent, int index, Score target, int depth) {
    const Address& address = parent.addresses[index];
    parent.watched = &parent.children[index].state;
    parent.watched_address = address;
    parent.watched_target = target;
    frame_at(depth).expected_all_node =
        parent.expected_all_node == parent.children[index].step.same_side;
    const bool entered = threads_.abdada().enter(address.hash);
    Score score = visit(*parent.watched, address, target, depth);
    if (entered) threads_.abdada().leave(address.hash);
    parent.watched = nullptr;
    if (unwind_to_ == depth) {
      unwind_to_ = not_unwinding;
      score = settled_;
    }
    return score;
  }

  bool defers(Frame& frame, int index, bool eldest) const {
    frame.expected_all_node = frame.expected_all_node || !eldest;
    if (!frame.expected_all_node) return false;
    const State& state = frame.children[index].state;
    if (!hinted::worth_sharing(rules(), state)) return false;
    return threads_.abdada().is_busy(frame.located ? frame.addresses[index].hash
                                                   : hinted::address(rules(), state).hash);
  }

  [[gnu::noinline]] void check_time(int depth) {
    if (time_check_->must_stop(nodes_)) {
      unwind_to_ = 0;
      return;
    }
    for (int above = 0; shared_ && above < depth; ++above) {
      const Frame& frame = *frames_[above];
      if (frame.watched == nullptr) continue;
      const Bounds bounds = known_.find(*frame.watched, frame.watched_address).bounds;
      if (!bounds.decide(frame.watched_target)) continue;
      settled_ = bounds.answer(frame.watched_target);
      unwind_to_ = above + 1;
      return;
    }
  }

  /// The child's step, with the mate-distance adjustment compiled out where scores have none.
  static Step step_of(const Node& child) {
    return scoring_of<R> == Scoring::outcome ? child.step : Step{child.step.same_side, 0};
  }
  static Bounds back(const Node& child, Bounds bounds) {
    if constexpr (scoring_of<R> == Scoring::outcome) return child.step.back(bounds);
    return child.step.same_side ? bounds : Bounds{-bounds.upper, -bounds.lower};
  }

  static void move_child(Frame& frame, int from, int to) {
    frame.children[to] = frame.children[from];
    if (frame.located) frame.addresses[to] = frame.addresses[from];
  }
  static void remove_child(Frame& frame, int index) {
    const int last = frame.children.size() - 1;
    for (int i = index; i < last; ++i) move_child(frame, i + 1, i);
    frame.children.truncate(last);
  }

  static void queue_by_priority(Frame& frame) {
    for (int i = 0; i < frame.children.size(); ++i) {
      const int priority = frame.children[i].priority;
      int place = i;
      for (; place > 0 && frame.children[frame.queue[place - 1]].priority < priority; --place) {
        frame.queue[place] = frame.queue[place - 1];
      }
      frame.queue[place] = i;
    }
  }

  Knowledge<R>& known_;
  SearchThreads& threads_;
  const Knowledge<R>* background_;
  std::vector<std::unique_ptr<Frame>> frames_;
  std::optional<TimeCheck> time_check_;
  std::uint64_t nodes_ = 0;
  std::uint64_t stores_ = 0;
  /// The depth that the thread is unwinding to. Its results are void until then.
  int unwind_to_ = not_unwinding;
  Score settled_ = 0;  ///< what another thread found there
  bool shared_ = false;
};

}  // namespace gamesolve::detail
