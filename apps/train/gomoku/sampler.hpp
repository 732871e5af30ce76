#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "gamesolve/games/mnk/gomoku/four_chains.hpp"
#include "gamesolve/games/mnk/gomoku/searcher.hpp"
#include "gamesolve/games/mnk/gomoku/snapshot.hpp"
#include "model.hpp"

namespace gamesolve::gomoku {

/// Searches random openings, and positions that earlier searches met, and makes samples of their
/// nodes.
class Sampler {
 public:
  Sampler(const Network& network, Rule rule, Random& random)
      : network_(network), random_(random), empty_(size, rule, Stone::black) {}

  /// Gives the nodes that it took.
  std::uint64_t sample(std::uint64_t budget, std::vector<Sample>& samples) {
    const bool is_fresh = met_.empty() || random_.below(3) == 0;
    const Problem problem = is_fresh ? opening() : take_met();
    // A search that the network gave up on early needs only a second opinion.
    if (!is_fresh) budget /= 8;
    graph_.clear();
    const Board root = board_of(problem.stones);
    std::uint64_t spent = 0;
    for (Report report; report.state == Node::open && spent < budget; make_room(graph_, 1, root)) {
      Searcher searcher(graph_, network_, root, Threats::any, 1,
                        [&](std::uint64_t nodes) { return spent + nodes >= budget; });
      report = searcher.run(problem.mover);
      spent += searcher.nodes();
    }
    std::vector<Ref> nodes;
    graph_.for_each([&](Ref ref) { nodes.push_back(ref); });
    for (const Ref ref : nodes) {
      if (random_.fraction() < chance_of(graph_[ref])) samples.push_back(sample_of(graph_[ref]));
    }
    for (int i = 0; i < (is_fresh ? 4 : 1) && nodes.size() > 20; ++i) {
      const Node& node = graph_[nodes[random_.below(static_cast<int>(nodes.size()))]];
      met_.push_back({{node.stones().begin(), node.stones().end()}, node.question.mover});
    }
    return spent;
  }

 private:
  static constexpr Size size{15, 15};
  /// A search that has not ended is on average this many doublings further from it than it seems.
  static constexpr float censored = 1.25F;

  struct Problem {
    std::vector<Placed> stones;
    Side mover;
  };

  Problem take_met() {
    Problem problem = std::move(met_.back());
    met_.pop_back();
    return problem;
  }

  /// Stones at random in a square, which is mostly small and near the middle.
  Problem opening() {
    const int side = 4 + random_.below(3) + (random_.below(4) == 0 ? random_.below(7) : 0);
    const int count = 2 + random_.below(side < 7 ? 9 : side * side / 3);
    const int room = size.rows - side;
    const auto corner = [&] { return (random_.below(room + 1) + random_.below(room + 2)) / 2; };
    const Point first = point_at({Row{corner()}, Column{corner()}});
    std::vector<Point> points(side * side);
    for (int i = 0; i < side * side; ++i) points[i] = first + i / side * stride + i % side;
    random_.shuffle(points);
    Problem problem{{}, random_.below(8) == 0 ? defender : attacker};
    Board board = board_of({});
    Side placing = count % 2 == 0 ? problem.mover : other(problem.mover);
    for (const Point point : points) {
      if (std::ssize(problem.stones) == count) break;
      if (board.fives_after(placing, point).count > 0) continue;
      board.play(placing, point);
      problem.stones.push_back(board.placed().back());
      placing = other(placing);
    }
    return problem;
  }

  Board board_of(std::span<const Placed> stones) const {
    Board board = empty_;
    for (const Placed stone : stones) board.play(Side(stone % 2), stone / 2);
    return board;
  }

  /// Most nodes are small, and an open one with little work tells only what the network thought.
  static double chance_of(const Node& node) {
    if (node.state == Node::open && node.work < 4) return 0;
    return std::sqrt(static_cast<double>(node.work + 1)) / 16;
  }

  float work_of(const Edge& edge) const {
    if (edge.child == 0) return edge.is_won() ? 1 : 0;
    const Node& child = graph_[edge.child];
    const auto done = static_cast<float>(child.work + 1);
    if (child.state == Node::failed) return std::exp2(Network::hopeless);
    return child.state == Node::won ? done : done + child.cost;
  }

  /// Of an attack that is still open.
  static float promise_of(const Edge& edge) {
    return edge.state == Edge::open && edge.work > 0 ? 1e12F / (edge.cost * edge.cost) : 0;
  }

  Sample sample_of(const Node& node) {
    Board board = board_of(node.stones());
    Bitboard moves = board.empty_points();
    Sample sample{.turn = node.question.mover == attacker ? Turn::attack : Turn::defence};
    if (Zone threat; sample.turn != Turn::attack && FourChains(board, attacker).find(&threat)) {
      sample.turn = Turn::parry;
      moves &= threat.levels[0];
    }
    const auto done = static_cast<float>(node.work + 1);
    sample.work = node.state == Node::failed ? Network::hopeless
                  : node.state == Node::won
                      ? std::log2(done)
                      : std::min(std::log2(done + node.cost) + censored, Network::hopeless);

    const Bitboard in_play = points_in_play(board);
    PointMap<float> shares;
    float total = 0;
    for (const Edge& edge : graph_.edges(node)) {
      if (edge.move == pass || !in_play.has(edge.move)) continue;
      total += shares[edge.move] = sample.turn != Turn::attack ? work_of(edge)
                                   : node.state == Node::won   ? float(edge.is_won())
                                                               : promise_of(edge);
    }
    sample.policy_weight = total == 0                ? 0
                           : node.state == Node::won ? 1
                           : node.work < 16          ? 0
                                                     : 0.25F;
    sample.spots.reserve(in_play.size());
    in_play.for_each([&](Point point) {
      sample.spots.push_back({board.patterns(point),
                              moves.has(point) && total > 0 ? shares[point] / total : -1, point});
    });
    return sample;
  }

  const Network& network_;
  Random& random_;
  Board empty_;
  Graph graph_{size, std::size_t{1} << 30};
  std::vector<Problem> met_;
};

}  // namespace gamesolve::gomoku
