#include "gamesolve/games/mnk/gomoku/snapshot.hpp"

#include <algorithm>
#include <cstring>
#include <deque>
#include <mutex>
#include <ranges>

namespace gamesolve::gomoku {
namespace {

// A node is written as it lies in memory, then its stones, its record and its edges. Its `record`
// is 1 if it has one, and its `edges` 1 if a search may find it. A won edge's `child` counts the
// nodes from 1, and comes earlier. Other edges find their children again.
static_assert(sizeof(Node) == 48 && sizeof(Edge) == 20,
              "checkpoints hold these, so rename the part");

constexpr std::size_t piece_bytes = std::size_t{1} << 20;

bool follows_from(const Board& root, const Node& node) {
  const int flip = int{node.question.attacking != root.colour(attacker)};
  const auto is_of_root = [&](Placed stone) {
    return root.stones(Side((stone % 2) ^ flip)).has(stone / 2);
  };
  return std::ranges::count_if(node.stones(), is_of_root) == std::ssize(root.placed());
}

class SnapshotWriter {
 public:
  SnapshotWriter(const Graph& graph, const std::function<void(Piece)>& put)
      : graph_(graph),
        put_(put),
        numbers_(graph.capacity() / sizeof(Node) * sizeof(Number) + sizeof(Number)) {
    if (numbers_.data() == nullptr) throw std::bad_alloc();
  }

  void run(const Board& root, std::size_t allowance) {
    std::array<std::vector<std::pair<Ref, std::uint32_t>>, 65> by_work;
    graph_.for_each([&](Ref ref) {
      Node& node = graph_[ref];
      if (!follows_from(root, node)) return;
      const std::lock_guard lock(node);
      const std::size_t bytes = sizeof node + node.stones().size_bytes() +
                                node.edge_count * sizeof(Edge) +
                                (node.record != 0 ? graph_.record(node).size() : 0);
      by_work[std::bit_width(node.work)].emplace_back(ref, bytes);
    });
    std::vector<Ref> chosen;
    for (const auto& [ref, bytes] : by_work | std::views::reverse | std::views::join) {
      if (bytes > allowance) break;
      allowance -= bytes;
      chosen.push_back(ref);
      number_of(ref) = to_be_whole;
    }
    for (const Ref ref : chosen) write(ref);
    if (!piece_.empty()) put_(piece_);
  }

 private:
  using Number = std::uint32_t;
  static constexpr Number to_be_whole = UINT32_MAX;

  Number& number_of(Ref ref) {
    return reinterpret_cast<Number*>(numbers_.data())[ref * Graph::unit / sizeof(Node)];
  }

  Number write(Ref ref) {
    if (number_of(ref) != 0 && number_of(ref) != to_be_whole) return number_of(ref);
    const bool is_whole = number_of(ref) == to_be_whole;
    Node& node = graph_[ref];
    node.lock();
    Node head = node.without_lock();
    std::vector<Edge> edges;
    std::ranges::copy_if(graph_.edges(node), std::back_inserter(edges), [&](const Edge& edge) {
      return node.state == Node::open || (node.state == Node::won && edge.is_won());
    });
    const Piece kept = is_whole && node.record != 0 ? graph_.record(node) : Piece();
    const std::vector<std::byte> record(kept.begin(), kept.end());
    node.unlock();

    for (Edge& edge : edges) {
      edge.child = edge.is_won() && edge.child != 0 ? write(edge.child) : 0;
      edge.searchers = 0;
    }
    head.edges = Ref{is_whole};
    head.record = Ref{!record.empty()};
    head.edge_count = static_cast<std::uint16_t>(edges.size());
    head.stone_count = is_whole ? head.stone_count : 0;
    append(std::as_bytes(std::span(&head, 1)));
    append(std::as_bytes(node.stones().first(head.stone_count)));
    append(record);
    append(std::as_bytes(std::span(edges)));
    if (piece_.size() >= piece_bytes) put_(std::exchange(piece_, {}));
    return number_of(ref) = ++count_;
  }

  void append(Piece bytes) { piece_.insert(piece_.end(), bytes.begin(), bytes.end()); }

  const Graph& graph_;
  const std::function<void(Piece)>& put_;
  detail::Pages numbers_;
  Number count_ = 0;
  std::vector<std::byte> piece_;
};

template <class T>
bool take(Piece& rest, std::span<T> into) {
  if (rest.size() < into.size_bytes()) return false;
  std::ranges::copy(rest.first(into.size_bytes()), std::as_writable_bytes(into).begin());
  rest = rest.subspan(into.size_bytes());
  return true;
}

}  // namespace

void take_snapshot(const Graph& graph, const Board& root, std::size_t allowance,
                   const std::function<void(Piece)>& put) {
  SnapshotWriter(graph, put).run(root, allowance);
}

bool SnapshotLoader::load(Piece piece) {
  while (!piece.empty() && !has_dropped_) {
    if (!load_node(piece)) return false;
    has_dropped_ = graph_.used() > graph_.capacity() / 3 * 2;
  }
  return true;
}

bool SnapshotLoader::load_node(Piece& rest) {
  constexpr int most_points = most_rows * most_rows;
  Node head;
  std::array<Placed, most_points> stones;
  if (!take(rest, std::span(&head, 1)) || head.stone_count > most_points ||
      head.edge_count > most_points + 1 || head.state > Node::failed ||
      head.question.mover > defender || !take(rest, std::span(stones).first(head.stone_count))) {
    return false;
  }
  const Ref ref = graph_.make(std::span(stones).first(head.stone_count), head.question);
  Node& node = graph_[ref] = head.without_lock();
  node.record = node.edges = node.edge_count = 0;
  if (head.record != 0 && !take(rest, graph_.make_record(node))) return false;
  if (!take(rest, graph_.add_edges(node, head.edge_count))) return false;

  const auto is_on_board = [&](Point point) {
    return graph_.size().contains(cell_at(point)) && point >= 0;
  };
  for (Edge& edge : graph_.edges(node)) {
    if (edge.child >= places_.size() || (edge.move != pass && !is_on_board(edge.move)))
      return false;
    edge.child = places_[edge.child];
  }
  std::uint64_t hash = 0;
  for (const Placed stone : node.stones()) {
    if (!is_on_board(stone / 2)) return false;
    hash ^= hash_of(stone);
  }
  places_.push_back(ref);
  if (head.edges != 0) graph_.publish(ref, hash);
  graph_.grow_index();
  return true;
}

bool make_room(Graph& graph, int threads, const Board& root) {
  graph.grow_index();
  if (!graph.is_full(threads)) return true;
  std::deque<std::vector<std::byte>> pieces;
  take_snapshot(graph, root, graph.capacity() / 6,
                [&](Piece piece) { pieces.emplace_back(piece.begin(), piece.end()); });
  graph.clear();
  SnapshotLoader loader(graph);
  for (; !pieces.empty(); pieces.pop_front()) loader.load(pieces.front());
  if (loader.has_dropped_any()) graph.clear();
  return !loader.has_dropped_any();
}

}  // namespace gamesolve::gomoku
