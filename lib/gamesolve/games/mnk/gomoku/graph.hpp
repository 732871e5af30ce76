#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "gamesolve/games/mnk/gomoku/board.hpp"
#include "gamesolve/platform/pages.hpp"
#include "gamesolve/search/threats.hpp"

namespace gamesolve::gomoku {

/// A place in a Graph, until it is cleared. 0 is nowhere.
using Ref = std::uint32_t;

inline constexpr Point pass = -1;
/// The cost where the attacker has nothing to try.
inline constexpr float no_move = std::numeric_limits<float>::infinity();

/// A move, with the forced ones that follow it.
struct Edge {
  enum State : std::uint8_t {
    open,
    closed,  ///< the attacker's has failed; the defender's is refuted with another, or forbidden
    won,
    covers,  ///< won, and its zone refutes other moves
  };

  float cost = 1;  ///< the nodes that its win should still take
  float work = 0;  ///< the nodes searched under it
  Ref child = 0;   ///< none before it is searched, or if it is won by fours alone
  std::int16_t move = 0;
  std::int16_t plies = 0;       ///< of its win
  std::uint16_t searchers = 0;  ///< the threads that are under it
  State state = open;
  std::uint8_t padding = 0;

  bool is_won() const { return state >= won; }
};

/// What a position is searched for.
struct Question {
  Stone attacking;
  Side mover;
  Threats threats;

  bool operator==(const Question&) const = default;
};

/// A position in which neither side has a four. Its stones follow it in memory.
struct Node {
  enum State : std::uint8_t { open, won, failed };

  std::uint64_t work = 0;  ///< the nodes searched under it
  float cost = 0;          ///< those that its win should still take
  float scale = 0;         ///< added to a move's score, gives log2 of its first cost
  float next = 0;          ///< the cost of the first move that has no edge yet
  float rest = 0;          ///< for the defender: that of all such moves
  Ref edges = 0;
  Ref record = 0;  ///< the zone so far, and the defences that are left
  std::uint16_t edge_count = 0;
  std::uint16_t stone_count = 0;
  std::int16_t plies = 0;
  Question question{};
  State state = open;
  std::uint8_t is_monotone = 1;
  std::uint8_t is_locked = 0;

  // All but its question and its stones is read and written under the lock.
  void lock() {
    if (std::atomic_ref(is_locked).exchange(1, std::memory_order_acquire) != 0) wait_for_lock();
  }
  void unlock() { std::atomic_ref(is_locked).store(0, std::memory_order_release); }
  void wait_for_lock();
  Node without_lock() const {
    return {work,       cost,        scale, next,     rest,  edges,      record,
            edge_count, stone_count, plies, question, state, is_monotone};
  }

  std::span<const Placed> stones() const {
    return {reinterpret_cast<const Placed*>(this + 1), stone_count};
  }
};

/// The nodes of the threat-space search, shared by its threads. A node is known by all its stones.
class Graph {
 public:
  static constexpr std::size_t unit = 8;  ///< the bytes from one Ref to the next

  /// Throws std::bad_alloc if the system refuses the memory.
  Graph(Size size, std::size_t memory);

  Size size() const { return size_; }
  Node& operator[](Ref node) const { return *at<Node>(node); }
  std::span<Edge> edges(const Node& node) const { return {at<Edge>(node.edges), node.edge_count}; }

  void prefetch(const Board& board, Question question) const;
  Ref find(const Board& board, Question question) const;
  /// A node that find() does not give until it is published.
  Ref make(std::span<const Placed> stones, Question question);
  void publish(Ref node, std::uint64_t board_hash);
  /// Moves a node's edges to make room for more, which it returns.
  std::span<Edge> add_edges(Node& node, int count);

  std::span<std::byte> make_record(Node& node);
  /// Of a node that has a record.
  std::span<const std::byte> record(const Node& node) const;
  void read_zone(const Node& node, Zone& zone) const;
  void write_zone(Node& node, const Zone& zone);
  Bitboard defences(const Node& node) const;
  /// After write_zone().
  void write_defences(Node& node, const Bitboard& defences);

  int most_threads() const;
  /// Whether so many threads must stop for room to be made.
  bool is_full(int threads) const {
    return used_.load(std::memory_order_relaxed) + threads * thread_reserve > capacity_ ||
           2 * count_.load(std::memory_order_relaxed) > slot_count_;
  }
  /// While no thread searches.
  void grow_index();
  // In bytes.
  std::size_t used() const { return used_ * unit; }
  std::size_t capacity() const { return capacity_ * unit; }
  void clear();
  void for_each(const std::function<void(Ref)>& visit) const;

 private:
  /// A node's Ref below the high half of its hash.
  using Slot = std::atomic<std::uint64_t>;
  /// The units that a thread may still take on its way back to the root.
  static constexpr std::size_t thread_reserve = (256 << 10) / unit;

  template <class T>
  T* at(Ref ref) const {
    return reinterpret_cast<T*>(arena_.data() + ref * unit);
  }
  Ref allocate(std::size_t bytes);
  std::size_t record_bytes(const Node& node) const;
  Slot* slots() const { return reinterpret_cast<Slot*>(index_.data()); }
  void insert(std::uint64_t slot);
  void reindex(std::size_t slot_count);

  Size size_;
  std::size_t capacity_;
  detail::Pages arena_;
  detail::Pages index_;
  std::size_t slot_count_ = 0;
  // Written often, so kept off the cache line that every thread reads.
  alignas(64) std::atomic<std::size_t> used_ = 1;
  std::atomic<std::size_t> count_ = 0;
};

}  // namespace gamesolve::gomoku
