#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "gamesolve/games/gomoku/board.hpp"
#include "gamesolve/platform/pages.hpp"
#include "gamesolve/search/threats.hpp"

namespace gamesolve::gomoku {

/// A place in a Graph, until it next makes room. 0 is nowhere.
using Ref = std::uint32_t;

inline constexpr Point pass = -1;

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
  std::int16_t plies = 0;        ///< of its win
  std::uint16_t handicap = 256;  ///< in 256ths: what its cost is multiplied by for being unlikely
  State state = open;
  std::uint8_t searchers = 0;  ///< the threads that are under it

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
  bool is_monotone = true;
  bool is_locked = false;

  std::span<const Placed> stones() const {
    return {reinterpret_cast<const Placed*>(this + 1), stone_count};
  }
};

/// The nodes of the threat-space search, shared by its threads. A node is known by all its stones.
class Graph {
 public:
  /// Throws std::bad_alloc if the system refuses the memory.
  Graph(Size size, std::size_t memory);

  Node& operator[](Ref node) const { return *at<Node>(node); }
  std::span<Edge> edges(const Node& node) const { return {at<Edge>(node.edges), node.edge_count}; }

  void prefetch(const Board& board, Question question) const;
  Ref find(const Board& board, Question question) const;
  /// A node that find() does not give until it is published.
  Ref make(std::span<const Placed> stones, Question question);
  void publish(Ref node, std::uint64_t board_hash);
  /// Moves a node's edges to make room for more, which it returns.
  std::span<Edge> add_edges(Node& node, int count);

  /// Of a node that has a record.
  void read_zone(const Node& node, Zone& zone) const;
  void write_zone(Node& node, const Zone& zone);
  Bitboard defences(const Node& node) const;
  /// After write_zone().
  void write_defences(Node& node, const Bitboard& defences);

  int most_threads() const;
  /// Whether so many threads must stop for make_room().
  bool is_full(int threads) const {
    return used_.load(std::memory_order_relaxed) + threads * thread_reserve > capacity_ ||
           2 * count_.load(std::memory_order_relaxed) > slot_count_;
  }
  /// Grows, or keeps only the nodes that follow from `root` and took most work. No thread may be
  /// searching. False if not even their proofs fit, and all is forgotten.
  bool make_room(int threads, const Board& root);
  void clear();
  void for_each(const std::function<void(Ref)>& visit) const;

 private:
  /// A node's Ref below the high half of its hash.
  using Slot = std::atomic<std::uint64_t>;
  static constexpr std::size_t unit = 8;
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
  class Collector;

  int rows_;
  std::size_t capacity_;
  detail::Pages arena_;
  detail::Pages index_;
  std::size_t slot_count_ = 0;
  // Written often, so kept off the cache line that every thread reads.
  alignas(64) std::atomic<std::size_t> used_ = 1;
  std::atomic<std::size_t> count_ = 0;
};

}  // namespace gamesolve::gomoku
