#include "gamesolve/games/mnk/gomoku/searcher.hpp"

#include <algorithm>
#include <mutex>

#include "gamesolve/games/mnk/gomoku/four_chains.hpp"
#include "gamesolve/games/mnk/gomoku/selection.hpp"

namespace gamesolve::gomoku {
namespace {

/// Transpositions are counted once for each path, so sums must be kept from overflowing.
constexpr float highest_cost = 1e25F;
constexpr std::uint64_t nodes_between_checks = 64;
/// Covering widens a node's own zone, which does not pay for fewer defences than this.
constexpr int least_covered = 2;
constexpr Report failure{Node::failed};

}  // namespace

Searcher::Searcher(Graph& graph, const Network& network, const Board& board, Threats threats,
                   int threads, std::function<bool(std::uint64_t)> must_stop)
    : graph_(graph),
      board_(board),
      expander_(graph, network, board_, threats),
      threats_(threats),
      threads_(threads),
      must_stop_(std::move(must_stop)) {}

Report Searcher::run(Side mover) {
  if (board_.fives(mover).count > 0) return mover == attacker ? Report{Node::won, 0, 1} : failure;
  const Fives fives = board_.fives(other(mover));
  Report report;
  Zone zone;
  do {
    unwinds_ = false;
    report = answer_fours(mover, fives, {report.node, no_move, UINT64_MAX}, zone);
  } while (report.state == Node::open && !has_stopped_ && !graph_.is_full(threads_));
  return report;
}

Report Searcher::after_move(Side mover, Point move, const Errand& errand, Zone& zone) {
  Report report;
  if (move == pass) {
    report = at_rest(attacker, errand, zone);
  } else {
    const Fives fives = board_.fives_after(mover, move);
    board_.play(mover, move);
    report = answer_fours(other(mover), fives, errand, zone);
    board_.undo();
  }
  if (report.state != Node::won) return report;
  ++report.plies;
  if (mover == attacker) board_.add_attack(move, zone);
  return report;
}

Report Searcher::answer_fours(Side mover, const Fives& fives, const Errand& errand, Zone& zone) {
  if (fives.count == 0) return at_rest(mover, errand, zone);
  if (board_.is_unstoppable(fives, mover)) {
    if (mover == attacker) return failure;
    zone = board_.zone_of(fives);
    return {Node::won, 0, 2};
  }
  const Report report = after_move(mover, fives.points[0], errand, zone);
  if (report.state == Node::won && mover == defender) board_.add_block(fives.points[0], zone);
  return report;
}

Report Searcher::at_rest(Side mover, Errand errand, Zone& zone) {
  if (errand.known != 0) return visit(errand, zone);
  ++nodes_;
  const Question question{board_.colour(attacker), mover, threats_};
  graph_.prefetch(board_, question);
  if (mover == attacker) {
    if (FourChains chains(board_, attacker); chains.find(&zone))
      return {Node::won, 0, chains.plies()};
  } else if (threats_ == Threats::fours) {
    return failure;
  }
  errand.known = graph_.find(board_, question);
  if (errand.known == 0) {
    errand.known = expander_.expand(question);
    if (errand.known == 0) return failure;
    graph_.publish(errand.known, board_.hash());
  }
  return visit(errand, zone);
}

Report Searcher::visit(const Errand& errand, Zone& zone) {
  Node& node = graph_[errand.known];
  const Side mover = node.question.mover;
  std::unique_lock lock(node);
  while (node.state == Node::open) {
    const Selection next = mover == attacker
                               ? select_attack(node, graph_.edges(node), errand.cost_limit)
                               : select_defence(node, graph_.edges(node), errand.cost_limit);
    node.cost = std::min(next.node_cost, highest_cost);
    if (next.node_cost == no_move) node.state = Node::failed;
    if (node.state == Node::failed || node.cost >= errand.cost_limit ||
        nodes_ >= errand.last_node || unwinds_)
      break;
    if (next.edge < 0) {
      expander_.widen(node);
      unwinds_ = graph_.is_full(threads_);
      continue;
    }

    ++graph_.edges(node)[next.edge].searchers;
    const Edge chosen = graph_.edges(node)[next.edge];
    lock.unlock();
    path_.emplace_back(errand.known, next.edge);
    const std::uint64_t before = nodes_;
    const Errand below{chosen.child, next.cost_limit,
                       std::min(errand.last_node, nodes_ + next.most_nodes)};
    const Report report = must_unwind() ? Report{Node::open, chosen.cost, 0, chosen.child}
                                        : after_move(mover, chosen.move, below, zone);
    path_.pop_back();
    lock.lock();

    // The edges may have moved meanwhile.
    Edge& edge = graph_.edges(node)[next.edge];
    --edge.searchers;
    edge.work += static_cast<float>(nodes_ - before);
    node.work += nodes_ - before;
    if (node.state != Node::open || edge.state != Edge::open) continue;
    edge.child = report.node;
    edge.cost = report.cost;
    edge.plies = static_cast<std::int16_t>(report.plies);
    if (report.state == Node::won) {
      mover == attacker ? note_attack(node, edge, zone) : note_defence(node, edge, zone);
    } else if (report.state == Node::failed) {
      edge.state = Edge::closed;
      if (mover == defender) node.state = Node::failed;
    }
  }
  if (node.state == Node::won) graph_.read_zone(node, zone);
  return {node.state, node.cost, node.plies, errand.known};
}

void Searcher::note_attack(Node& node, Edge& edge, const Zone& zone) {
  edge.state = Edge::won;
  graph_.write_zone(node, zone);
  node.plies = edge.plies;
  node.state = Node::won;
}

void Searcher::note_defence(Node& node, Edge& edge, Zone& zone) {
  Bitboard left = expander_.defences(node);
  if (edge.move != pass) left.remove(edge.move);
  const int covered = (left - zone.levels[0]).size();
  const bool covers =
      edge.move == pass ? covered > 0 : zone.is_monotone && covered >= least_covered;
  edge.state = covers ? Edge::covers : edge.move == pass ? Edge::closed : Edge::won;
  if (edge.state == Edge::closed) return;
  if (covers) {
    const int before = expander_.unlisted(node, left).size();
    left &= zone.levels[0];
    zone = zone.after_free_move(board_.all());
    for (Edge& each : graph_.edges(node)) {
      if (each.state == Edge::open && each.move != pass && !left.has(each.move))
        each.state = Edge::closed;
    }
    const int after = expander_.unlisted(node, left).size();
    if (after == 0) node.next = 0;
    if (after < before) node.rest *= static_cast<float>(after) / static_cast<float>(before);
  }
  expander_.narrow(node, left, zone);
}

bool Searcher::must_unwind() {
  unwinds_ = unwinds_ || graph_.is_full(threads_);
  if (nodes_ < next_check_) return unwinds_;
  next_check_ = nodes_ + nodes_between_checks;
  has_stopped_ = has_stopped_ || must_stop_(nodes_);
  unwinds_ = unwinds_ || has_stopped_;
  if (threads_ == 1) return unwinds_;
  // Another thread may have settled something on the way here.
  for (const auto& [ref, edge] : path_) {
    Node& node = graph_[ref];
    const std::lock_guard lock(node);
    unwinds_ = unwinds_ || node.state != Node::open || graph_.edges(node)[edge].state != Edge::open;
  }
  return unwinds_;
}

}  // namespace gamesolve::gomoku
