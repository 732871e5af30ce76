#include "gamesolve/games/gomoku/graph.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <ranges>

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

// Three fifths are for the nodes, half as much for those that are kept when they fill it, and the
// rest for the index.
Graph::Graph(Size size, std::size_t memory)
    : rows_(size.rows),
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
  return (node.question.mover == defender ? 4 : 3) * sizeof(std::uint32_t) * rows_;
}

void Graph::read_zone(const Node& node, Zone& zone) const {
  zone = {.is_monotone = node.is_monotone};
  for (int level = 0; level < 3; ++level)
    std::copy_n(at<std::uint32_t>(node.record) + level * rows_, rows_, zone.levels[level].rows.data());
}

void Graph::write_zone(Node& node, const Zone& zone) {
  if (node.record == 0) node.record = allocate(record_bytes(node));
  node.is_monotone = zone.is_monotone;
  for (int level = 0; level < 3; ++level)
    std::copy_n(zone.levels[level].rows.data(), rows_, at<std::uint32_t>(node.record) + level * rows_);
}

Bitboard Graph::defences(const Node& node) const {
  Bitboard points;
  std::copy_n(at<std::uint32_t>(node.record) + 3 * rows_, rows_, points.rows.data());
  return points;
}

void Graph::write_defences(Node& node, const Bitboard& defences) {
  std::copy_n(defences.rows.data(), rows_, at<std::uint32_t>(node.record) + 3 * rows_);
}

int Graph::most_threads() const {
  return static_cast<int>(std::min<std::size_t>(capacity_ / (4 * thread_reserve), 255));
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

/// A copying collector. The proofs under a node that stays are kept too, but as bare moves, which
/// no search finds again.
class Graph::Collector {
 public:
  explicit Collector(Graph& graph) : graph_(graph), fates_(graph.used_ / node_units + 1) {}

  bool run(const Board& root) {
    std::array<std::vector<std::uint64_t>, 65> by_work;
    for (const Slot& slot : std::span(graph_.slots(), graph_.slot_count_)) {
      const Node& node = graph_[static_cast<Ref>(slot)];
      if (slot != 0 && follows_from(root, node))
        by_work[std::bit_width(node.work)].push_back(slot);
    }
    std::vector<std::uint64_t> slots;
    for (const auto& equals : by_work | std::views::reverse) {
      for (const std::uint64_t slot : equals) {
        if (units_ > bare_units_ + graph_.capacity_ / 6) break;
        keep(static_cast<Ref>(slot), whole);
        slots.push_back(slot);
      }
    }
    if (units_ > graph_.capacity_ / 2) return false;
    move(slots);
    return true;
  }

 private:
  enum Fate : std::uint8_t { dropped, bare, whole };
  static constexpr std::size_t node_units = sizeof(Node) / unit;

  Fate& fate(Ref node) { return fates_[node / node_units]; }

  static bool follows_from(const Board& root, const Node& node) {
    const int flip = int{node.question.attacking != root.colour(attacker)};
    const auto is_of_root = [&](Placed stone) {
      return root.stones(Side(stone % 2 ^ flip)).has(stone / 2);
    };
    return std::ranges::count_if(node.stones(), is_of_root) == std::ssize(root.placed());
  }

  static bool is_needed(const Node& node, const Edge& edge) {
    return node.state == Node::open || (node.state == Node::won && edge.is_won());
  }

  void keep(Ref ref, Fate wanted) {
    const Node& node = graph_[ref];
    const bool is_new = fate(ref) == dropped;
    fate(ref) = std::max(fate(ref), wanted);
    if (wanted == whole) units_ += 2 + (node.stones().size_bytes() + graph_.record_bytes(node)) / unit;
    if (!is_new) return;
    kept_.push_back(ref);
    std::size_t units = node_units;
    for (const Edge& edge : graph_.edges(node)) {
      if (!is_needed(node, edge)) continue;
      units += (sizeof(Edge) + unit - 1) / unit;
      if (edge.is_won() && edge.child != 0) keep(edge.child, bare);
    }
    units_ += units;
    if (wanted == bare) bare_units_ += units;
  }

  void move(const std::vector<std::uint64_t>& slots) {
    const detail::Pages old = std::move(graph_.arena_);
    graph_.clear();
    const auto was = [&](Ref ref) { return old.data() + ref * unit; };
    // An old node's `work` comes to hold its new place.
    const auto old_node = [&](Ref ref) -> Node& { return *reinterpret_cast<Node*>(was(ref)); };
    for (const Ref ref : kept_) {
      Node& node = old_node(ref);
      const auto stones = node.stones().first(fate(ref) == whole ? node.stone_count : 0);
      const Ref place = graph_.make(stones, node.question);
      Node& copy = graph_[place] = node;
      copy.stone_count = static_cast<std::uint16_t>(stones.size());
      copy.record = node.record != 0 && fate(ref) == whole ? graph_.allocate(graph_.record_bytes(node)) : 0;
      if (copy.record != 0)
        std::memcpy(graph_.at<std::byte>(copy.record), was(node.record), graph_.record_bytes(node));
      node.work = place;
    }
    for (const Ref ref : kept_) {
      const Node& node = old_node(ref);
      const std::span edges(reinterpret_cast<const Edge*>(was(node.edges)), node.edge_count);
      const auto needed = [&](const Edge& edge) { return is_needed(node, edge); };
      Node& copy = graph_[static_cast<Ref>(node.work)];
      copy.edge_count = 0;
      const std::span<Edge> copies =
          graph_.add_edges(copy, static_cast<int>(std::ranges::count_if(edges, needed)));
      std::ranges::copy_if(edges, copies.begin(), needed);
      for (Edge& edge : copies) {
        const bool stays = edge.child != 0 && (edge.is_won() || fate(edge.child) == whole);
        edge.child = stays ? static_cast<Ref>(old_node(edge.child).work) : 0;
      }
    }
    graph_.reindex(std::bit_ceil(std::max(4 * slots.size(), least_slots)));
    for (const std::uint64_t slot : slots)
      graph_.insert(slot >> 32 << 32 | old_node(static_cast<Ref>(slot)).work);
  }

  Graph& graph_;
  std::vector<Fate> fates_;
  std::vector<Ref> kept_;
  std::size_t units_ = 0;
  std::size_t bare_units_ = 0;
};

bool Graph::make_room(int threads, const Board& root) {
  if (2 * count_ > slot_count_) reindex((slot_count_ < (1 << 18) ? 4 : 2) * slot_count_);
  if (!is_full(threads) || Collector(*this).run(root)) return true;
  clear();
  return false;
}

}  // namespace gamesolve::gomoku
