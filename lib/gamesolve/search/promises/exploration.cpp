#include "gamesolve/search/promises/exploration.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "gamesolve/search/promises/cycles.hpp"

namespace gamesolve::detail {
namespace {

using Node = GameGraph::Node;
using Line = std::vector<Node*>;

class Explorer {
 public:
  Explorer(GameGraph& graph, Exploration plan, Random& random)
      : graph_(graph), plan_(plan), random_(random), end_(graph.work + plan.work) {}

  bool done() const { return graph_.root().closed || graph_.work >= end_; }

  void round(int number) {
    // Avoiding the end fills a board that would stay too wide for minimax.
    const bool prolonged = number % 2 == 1 && !graph_.variant().can_cycle;
    const Line line = random_game(prolonged);
    search_back(line, plan_.region);
    if (number % 3 != 0 || done()) return;

    // What a key leaves out may only vary early on, as a right that is soon spent does.
    const std::size_t known = graph_.nodes().size();
    const int ply = random_.below(1 + random_.below(static_cast<int>(line.size())));
    search_back(std::span(line).subspan(ply, 1), plan_.region);
    follow_twins(known, prolonged);
  }

 private:
  /// Where a game that can cycle is broken off.
  static constexpr std::size_t longest_cyclic_game = 300;

  std::vector<int> shuffled_moves(const Node& node) {
    std::vector<int> order(graph_.move_count(node));
    std::iota(order.begin(), order.end(), 0);
    random_.shuffle(order);
    return order;
  }

  int random_move(const Node& node, bool prolonged) {
    const int count = graph_.move_count(node);
    int move = random_.below(count);
    for (int tried = 1; prolonged && tried < count && graph_.play(node, move).finished; ++tried)
      move = (move + 1) % count;
    return move;
  }

  Line random_game(bool prolonged) {
    const bool can_cycle = graph_.variant().can_cycle;
    Line line = {&graph_.root()};
    RepetitionWatch watch(graph_);
    while (!line.back()->finished && graph_.work < end_) {
      if (can_cycle && line.size() > longest_cyclic_game) break;
      const int move = random_move(*line.back(), prolonged);
      if (!can_cycle) watch.note(*line.back(), move);
      line.push_back(&graph_.play(*line.back(), move));
    }
    return line;
  }

  /// Searches all that follows the line's last state, then the one before, while the work lasts.
  void search_back(std::span<Node* const> line, int work) {
    const std::int64_t end = graph_.work + work;
    for (auto from = line.rbegin(); from != line.rend() && search(**from, end); ++from) {
    }
  }

  /// Breadth first. True if that closed the state.
  bool search(Node& from, std::int64_t end) {
    const int walk = graph_.new_walk();
    Line reached;
    const auto reach = [&](Node& node) {
      if (!node.closed && std::exchange(node.visit, walk) != walk) reached.push_back(&node);
    };
    reach(from);
    std::size_t next = 0;
    for (; next < reached.size() && graph_.work < end; ++next) {
      ++graph_.work;
      graph_.expand(*reached[next]);
      for (const GameGraph::Edge& edge : reached[next]->edges) reach(*edge.to);
    }
    const bool closed = next == reached.size();
    reached.resize(next);
    graph_.back_up(reached);
    for (Node* node : reached) node->closed = closed;
    return closed;
  }

  /// Takes two states with one key, found since there were `known` states, to where minimax can
  /// tell whether they are worth the same. Those with different moves are the likeliest not to be.
  void follow_twins(std::size_t known, bool prolonged) {
    constexpr std::size_t most_compared = 64;
    Line found;
    for (std::size_t i = known; i < graph_.nodes().size(); ++i) {
      if (graph_.nodes()[i].twin != nullptr) found.push_back(&graph_.nodes()[i]);
    }
    if (found.empty()) return;
    random_.shuffle(found);
    found.resize(std::min(found.size(), most_compared));
    const auto unlike = std::ranges::find_if(found, [&](const Node* node) {
      return graph_.move_count(*node) != graph_.move_count(*node->twin);
    });
    Node* chosen = unlike == found.end() ? found.front() : *unlike;

    std::array<Line, 2> lines = {Line{chosen}, Line{chosen->twin}};
    const std::size_t longest = graph_.variant().can_cycle ? longest_cyclic_game : max_score;
    while (lines[0].size() < longest && graph_.work < end_ && play_alike(lines, prolonged)) {
    }
    for (const Line& line : lines) search_back(line, plan_.region / 2);
  }

  /// Adds a move to both lines after which they are still twins, if there is one.
  bool play_alike(std::array<Line, 2>& lines, bool prolonged) {
    const Node& first = *lines[0].back();
    const Node& second = *lines[1].back();
    for (const int move : shuffled_moves(first)) {
      graph_.focus_on(first);
      const AnyState::Next played = first.state->successor(move);
      Node& ours = graph_.add(&first, played);
      if (ours.finished && !prolonged) return false;
      if (ours.finished) continue;
      graph_.focus_on(second);
      Result<AnyState::Next> next = second.state->play(played.move);
      if (!next) continue;
      Node& theirs = graph_.add(&second, std::move(*next));
      if (&ours == &theirs || ours.key != theirs.key) continue;
      lines[0].push_back(&ours);
      lines[1].push_back(&theirs);
      return true;
    }
    return false;
  }

  GameGraph& graph_;
  Exploration plan_;
  Random& random_;
  std::int64_t end_;
};

}  // namespace

void explore(GameGraph& graph, Exploration plan, Random& random, const Limits& limits) {
  Explorer explorer(graph, plan, random);
  for (int round = 0; !explorer.done() && !limits.reached(); ++round) explorer.round(round);
}

}  // namespace gamesolve::detail
