#include "gamesolve/games/mnk/gomoku/strategy.hpp"

#include <algorithm>
#include <unordered_map>

#include "gamesolve/games/mnk/gomoku/four_chains.hpp"

namespace gamesolve::gomoku {
namespace {

/// How the win goes on from the position on a board.
struct Sequel {
  Side mover;
  Ref node;
  Fives fives;             ///< the other side's
  FourChains::Line chain;  ///< the rest of one that has begun
};

struct Reply {
  Point move;
  Sequel sequel;
  bool covers = false;
  int plies = 0;
};

Reply reply_with(Board& board, const Sequel& from, Point move) {
  const Fives fives = move == pass ? Fives{} : board.fives_after(from.mover, move);
  return {move, {other(from.mover), from.node, fives, from.chain}};
}

/// The attacker's move or the defender's moves, unless the defender faces a four.
std::vector<Reply> replies_in(const Graph& graph, Board& board, Sequel from) {
  if (from.node == 0 && from.chain.empty() && from.fives.count == 0) {
    FourChains chains(board, attacker);
    chains.find_thoroughly();
    from.chain = chains.line();
  }
  if (!from.chain.empty()) {
    const Point four = from.chain[from.chain.size() - 1];
    from.chain.truncate(from.chain.size() - 1);
    return {reply_with(board, from, four)};
  }
  if (from.fives.count > 0) return {reply_with(board, from, from.fives.points[0])};
  std::vector<Reply> replies;
  for (const Edge& edge : graph.edges(graph[from.node])) {
    if (!edge.is_won()) continue;
    Reply& reply = replies.emplace_back(reply_with(board, {from.mover, edge.child}, edge.move));
    reply.covers = edge.state == Edge::covers;
    reply.plies = edge.plies;
  }
  return replies;
}

/// The attacker's five, if it is to move and has one.
std::optional<Point> five_at_once(const Win& win) {
  const Fives own = win.board.fives(attacker);
  return win.mover == attacker && own.count > 0 ? std::optional(own.points[0]) : std::nullopt;
}

Sequel sequel_of(const Win& win) {
  return {win.mover, win.node, win.board.fives(other(win.mover))};
}

class StrategyWriter {
 public:
  StrategyWriter(const Graph& graph, Board& board, detail::Proof& proof, std::size_t most_nodes)
      : graph_(graph), board_(board), proof_(proof), most_nodes_(most_nodes) {
    board.all().for_each(
        [&](Point point) { names_[point] = proof.names.add(name_of(point, board.size())); });
    names_[pass] = proof.names.add(std::string(detail::pass_name));
  }

  detail::NodeId finish(Point five) { return close(open(), {{names_[five]}}); }

  detail::NodeId write(const Sequel& from) {
    const bool is_in_graph = from.node != 0 && from.fives.count == 0;
    if (const auto known = written_.find(from.node); is_in_graph && known != written_.end())
      return known->second;
    const detail::NodeId node = open();
    if (proof_.nodes.size() > most_nodes_) return node;
    if (is_in_graph) written_[from.node] = node;
    if (from.mover == defender && from.fives.count > 0) return close(node, blocks(from));
    std::vector<detail::Branch> branches;
    for (const Reply& reply : replies_in(graph_, board_, from))
      branches.push_back(branch_of(from.mover, reply));
    return close(node, branches);
  }

 private:
  detail::NodeId open() {
    proof_.nodes.emplace_back();
    return static_cast<detail::NodeId>(proof_.nodes.size() - 1);
  }
  detail::NodeId close(detail::NodeId node, const std::vector<detail::Branch>& branches) {
    proof_.nodes[node] = {proof_.branches.size(), branches.size()};
    proof_.branches.insert(proof_.branches.end(), branches.begin(), branches.end());
    return node;
  }

  detail::Branch branch_of(Side mover, const Reply& reply) {
    if (reply.move != pass) board_.play(mover, reply.move);
    const detail::NodeId next = write(reply.sequel);
    if (reply.move != pass) board_.undo();
    return {.move = names_[reply.move], .next = next, .covers = reply.covers && reply.move != pass};
  }

  std::vector<detail::Branch> blocks(const Sequel& from) {
    const auto [first, second] = from.fives.points;
    std::vector<detail::Branch> branches{{.move = names_[pass], .last_reply = names_[first]}};
    if (board_.is_forbidden(defender, first)) return branches;
    branches.push_back(from.fives.count > 1
                           ? detail::Branch{.move = names_[first], .last_reply = names_[second]}
                           : branch_of(defender, reply_with(board_, from, first)));
    return branches;
  }

  const Graph& graph_;
  Board& board_;
  detail::Proof& proof_;
  std::size_t most_nodes_;
  PointMap<detail::MoveNames::Id> names_;
  std::unordered_map<Ref, detail::NodeId> written_;
};

/// The defender's last move and the five, after a four that cannot be stopped.
void end_line(Board& board, const Fives& fives, std::vector<Point>& line) {
  if (!board.is_forbidden(defender, fives.points[0])) {
    line.insert(line.end(), fives.points.begin(), fives.points.end());
    return;
  }
  std::optional<Point> allowed;
  board.empty_points().for_each([&](Point point) {
    if (!allowed && !board.is_forbidden(defender, point)) allowed = point;
  });
  if (allowed) line.insert(line.end(), {*allowed, fives.points[0]});
}

}  // namespace

std::vector<Point> longest_line(const Graph& graph, Win win) {
  if (const auto five = five_at_once(win)) return {*five};
  std::vector<Point> line;
  Sequel from = sequel_of(win);
  while (from.mover == attacker || !win.board.is_unstoppable(from.fives, defender)) {
    std::vector<Reply> replies =
        from.mover == defender && from.fives.count > 0
            ? std::vector{reply_with(win.board, from, from.fives.points[0])}
            : replies_in(graph, win.board, from);
    std::erase_if(replies, [](const Reply& reply) { return reply.move == pass; });
    // Every move that could be in the way is forbidden.
    if (replies.empty()) return line;
    const Reply longest = std::ranges::max(replies, {}, &Reply::plies);
    win.board.play(from.mover, longest.move);
    line.push_back(longest.move);
    from = longest.sequel;
  }
  end_line(win.board, from.fives, line);
  return line;
}

bool write_strategy(const Graph& graph, Win win, detail::Proof& proof, std::size_t most_nodes) {
  StrategyWriter writer(graph, win.board, proof, most_nodes);
  const std::optional<Point> five = five_at_once(win);
  proof.has_zones = true;
  proof.strategies = {
      {proof.sides().front(), five ? writer.finish(*five) : writer.write(sequel_of(win))}};
  return proof.nodes.size() <= most_nodes;
}

}  // namespace gamesolve::gomoku
