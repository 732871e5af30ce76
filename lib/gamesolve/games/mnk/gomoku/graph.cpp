#include "gamesolve/games/mnk/gomoku/graph.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <thread>

namespace gamesolve::gomoku {
namespace {

constexpr std::size_t least_slots = 4096;
/// Kept on small pages, since zeroing a huge one would double the time of a trivial search.
constexpr std::size_t small_part = std::size_t{1} << 20;

std::uint32_t tag_of(std::uint64_t board_hash, Question question) {
  const int kind = static_cast<int>(question.attacking) << 4 | question.mover << 2 |
                   static_cast<int>(question.threats);
  return static_cast<std::uint32_t>((board_hash ^ scramble(~kind)) >> 32);
}

detail::Pages pages_of(std::size_t bytes) {
  detail::Pages pages(bytes);
  if (pages.data() == nullptr) throw std::bad_alloc();
  if (bytes > small_part) pages.prefer_huge_pages(small_part);
  return pages;
}

}  // namespace

void Node::wait_for_lock() {
  for (int tries = 0; std::atomic_ref(is_locked).exchange(1, std::memory_order_acquire) != 0;
       ++tries) {
    if (tries > 1000) std::this_thread::yield();
  }
}

// Three fifths are for the nodes, and the rest for the index and for a snapshot.
Graph::Graph(Size size, std::size_t memory)
    : size_(size),
      capacity_(std::clamp<std::size_t>(memory / 5 * 3 / unit, 4 * thread_reserve, UINT32_MAX)) {
  clear();
}

void Graph::clear() {
  arena_ = {};
  arena_ = pages_of(capacity_ * unit);
  used_ = 1;
  slot_count_ = 0;
  reindex(least_slots);
}

Ref Graph::allocate(std::size_t bytes) {
  return static_cast<Ref>(used_.fetch_add((bytes + unit - 1) / unit, std::memory_order_relaxed));
}

void Graph::prefetch(const Board& board, Question question) const {
  __builtin_prefetch(&slots()[tag_of(board.hash(), question) & (slot_count_ - 1)]);
}

Ref Graph::find(const Board& board, Question question) const {
  const std::uint32_t tag = tag_of(board.hash(), question);
  for (std::size_t at = tag;; ++at) {
    const std::uint64_t slot = slots()[at & (slot_count_ - 1)].load(std::memory_order_acquire);
    if (slot == 0) return 0;
    if (slot >> 32 != tag) continue;
    const Node& node = (*this)[static_cast<Ref>(slot)];
    if (node.question == question && board.holds(node.stones())) return static_cast<Ref>(slot);
  }
}

Ref Graph::make(std::span<const Placed> stones, Question question) {
  const Ref ref = allocate(sizeof(Node) + stones.size_bytes());
  Node* node = new (at<Node>(ref))
      Node{.stone_count = static_cast<std::uint16_t>(stones.size()), .question = question};
  std::ranges::copy(stones, reinterpret_cast<Placed*>(node + 1));
  return ref;
}

void Graph::publish(Ref node, std::uint64_t board_hash) {
  insert(std::uint64_t{tag_of(board_hash, (*this)[node].question)} << 32 | node);
}

void Graph::insert(std::uint64_t slot) {
  count_.fetch_add(1, std::memory_order_relaxed);
  for (std::size_t at = slot >> 32;; ++at) {
    Slot& place = slots()[at & (slot_count_ - 1)];
    std::uint64_t old = place.load(std::memory_order_relaxed);
    if (old == 0 && place.compare_exchange_strong(old, slot, std::memory_order_release)) return;
  }
}

std::span<Edge> Graph::add_edges(Node& node, int count) {
  const std::span<const Edge> old = edges(node);
  node.edge_count = static_cast<std::uint16_t>(node.edge_count + count);
  node.edges = allocate(node.edge_count * sizeof(Edge));
  std::ranges::copy(old, edges(node).begin());
  return edges(node).subspan(old.size());
}

// A record holds only the board's rows of each set: the zone's three, and then the defences.
std::size_t Graph::record_bytes(const Node& node) const {
  return (node.question.mover == defender ? 4 : 3) * sizeof(std::uint32_t) * size_.rows;
}

std::span<const std::byte> Graph::record(const Node& node) const {
  return {at<std::byte>(node.record), record_bytes(node)};
}

std::span<std::byte> Graph::make_record(Node& node) {
  node.record = allocate(record_bytes(node));
  return {at<std::byte>(node.record), record_bytes(node)};
}

void Graph::read_zone(const Node& node, Zone& zone) const {
  zone = {.is_monotone = node.is_monotone != 0};
  for (int level = 0; level < 3; ++level)
    std::copy_n(at<std::uint32_t>(node.record) + level * size_.rows, size_.rows,
                zone.levels[level].rows.data());
}

void Graph::write_zone(Node& node, const Zone& zone) {
  if (node.record == 0) make_record(node);
  node.is_monotone = zone.is_monotone;
  for (int level = 0; level < 3; ++level)
    std::copy_n(zone.levels[level].rows.data(), size_.rows,
                at<std::uint32_t>(node.record) + level * size_.rows);
}

Bitboard Graph::defences(const Node& node) const {
  Bitboard points;
  std::copy_n(at<std::uint32_t>(node.record) + 3 * size_.rows, size_.rows, points.rows.data());
  return points;
}

void Graph::write_defences(Node& node, const Bitboard& defences) {
  std::copy_n(defences.rows.data(), size_.rows, at<std::uint32_t>(node.record) + 3 * size_.rows);
}

int Graph::most_threads() const {
  return static_cast<int>(std::min(capacity_ / (4 * thread_reserve), least_slots / 8));
}

void Graph::for_each(const std::function<void(Ref)>& visit) const {
  for (const Slot& slot : std::span(slots(), slot_count_)) {
    if (slot != 0) visit(static_cast<Ref>(slot));
  }
}

void Graph::reindex(std::size_t slot_count) {
  const detail::Pages old = std::exchange(index_, pages_of(slot_count * sizeof(Slot)));
  const std::span old_slots(reinterpret_cast<const Slot*>(old.data()), slot_count_);
  slot_count_ = slot_count;
  count_ = 0;
  for (const Slot& slot : old_slots) {
    if (slot != 0) insert(slot);
  }
}

void Graph::grow_index() {
  if (2 * count_ > slot_count_) reindex((slot_count_ < (1 << 18) ? 4 : 2) * slot_count_);
}

}  // namespace gamesolve::gomoku
