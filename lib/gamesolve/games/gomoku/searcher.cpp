#include "gamesolve/games/gomoku/searcher.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <limits>
#include <thread>

#include "gamesolve/games/gomoku/four_chains.hpp"

namespace gamesolve::gomoku {
namespace {

constexpr float unlimited = std::numeric_limits<float>::infinity();
/// Transpositions are counted once for each path, so sums must be kept from overflowing.
constexpr float highest_cost = 1e25F;
constexpr std::uint64_t nodes_between_checks = 64;
/// Later positions are hardly ever their own mirror images.
constexpr std::size_t most_symmetric_stones = 3;
constexpr Report failure{Node::failed};

float fatigue(const Edge& edge, float power) {
  return edge.work == 0 ? 1 : std::pow(1 + edge.work / tuning.k3, power);
}

}  // namespace

Searcher::Searcher(Graph& graph, const Network& network, Board board, Threats threats, int threads,
                   std::function<bool(std::uint64_t)> must_stop)
    : graph_(graph),
      board_(board),
      threats_(threats),
      threads_(threads),
      must_stop_(std::move(must_stop)),
      forecast_(network) {}

Report Searcher::run(Side mover) {
  if (board_.fives(mover).count > 0) return mover == attacker ? Report{Node::won, 0, 1} : failure;
  const Fives fives = board_.fives(other(mover));
  Report report;
  Zone zone;
  do {
    unwinds_ = false;
    report = answer_fours(mover, fives, {report.node, unlimited, UINT64_MAX}, zone);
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

Report Searcher::at_rest(Side mover, const Errand& errand, Zone& zone) {
  Ref known = errand.known;
  if (known == 0) {
    ++nodes_;
    graph_.prefetch(board_, {board_.colour(attacker), mover, threats_});
    if (mover == attacker) {
      if (FourChains chains(board_, attacker); chains.find(&zone))
        return {Node::won, 1, chains.plies()};
    } else if (threats_ == Threats::fours) {
      return failure;
    }
    known = graph_.find(board_, {board_.colour(attacker), mover, threats_});
  }
  if (known == 0) {
    known = mover == attacker ? expand_attack() : expand_defence();
    if (known == 0) return failure;
    graph_.publish(known, board_.hash());
  }
  return visit({known, errand.cost_limit, errand.last_node}, zone);
}

Report Searcher::visit(const Errand& errand, Zone& zone) {
  const Ref ref = errand.known;
  const float limit = errand.cost_limit;
  Node& node = graph_[ref];
  const Side mover = node.question.mover;
  lock(node);
  while (node.state == Node::open) {
    const Choice choice =
        mover == attacker ? choose_attack(node, limit) : choose_defence(node, limit);
    node.cost = std::min(choice.cost, highest_cost);
    if (choice.cost == unlimited) node.state = Node::failed;
    if (node.cost >= limit || node.state == Node::failed || unwinds_ || nodes_ >= errand.last_node) break;
    if (choice.edge < 0) {
      mover == attacker ? list_attacks(node) : list_defences(node, defences(node));
      unwinds_ = graph_.is_full(threads_);
      continue;
    }
    const Edge chosen = graph_.edges(node)[choice.edge];
    ++graph_.edges(node)[choice.edge].searchers;
    const Errand next{chosen.child, choice.limit, std::min(errand.last_node, nodes_ + 2 + static_cast<std::uint64_t>(choice.work))};
    unlock(node);
    path_.emplace_back(ref, choice.edge);
    const std::uint64_t before = nodes_;
    Report report{Node::open, chosen.cost, 0, chosen.child};
    if (!must_unwind()) report = after_move(mover, chosen.move, next, zone);
    path_.pop_back();
    lock(node);
    node.work += nodes_ - before;
    Edge& edge = graph_.edges(node)[choice.edge];
    --edge.searchers;
    edge.work += static_cast<float>(nodes_ - before);
    if (node.state != Node::open || edge.state != Edge::open) continue;
    edge.child = report.node;
    edge.plies = static_cast<std::int16_t>(report.plies);
    edge.cost = report.cost;
    if (report.state == Node::open) continue;
    if (mover == attacker) {
      note_attack(node, edge, report, zone);
    } else {
      note_defence(node, edge, report, zone);
    }
  }
  const Report report{node.state, node.cost, node.plies, ref};
  if (node.state == Node::won) graph_.read_zone(node, zone);
  unlock(node);
  return report;
}

Ref Searcher::expand_attack() {
  if (attacks().empty()) return 0;
  const Ref ref = graph_.make(board_.placed(), {board_.colour(attacker), attacker, threats_});
  list_attacks(graph_[ref]);
  return ref;
}

Ref Searcher::expand_defence() {
  Bitboard moves = board_.empty_points();
  if (moves.empty()) return 0;
  Zone threat;
  FourChains chains(board_, attacker);
  const bool is_threatened = chains.find(&threat);
  if (!is_threatened && threats_ != Threats::any) return 0;
  if (FourChains(board_, defender).find()) return 0;

  const Ref ref = graph_.make(board_.placed(), {board_.colour(attacker), defender, threats_});
  Node& node = graph_[ref];
  Edge& passing = graph_.add_edges(node, 1).front() = {.move = pass};
  Zone zone = board_.danger();
  if (is_threatened) {
    passing.state = Edge::covers;
    passing.plies = static_cast<std::int16_t>(chains.plies() + 1);
    moves &= threat.levels[0];
    zone |= threat.after_free_move(board_.all());
  } else if (board_.placed().size() <= most_symmetric_stones &&
             board_.stones(attacker).size() <= board_.stones(defender).size() + 1) {
    board_.empty_points().for_each([&](Point point) {
      if (board_.least_image(point) != point) moves.remove(point);
    });
    if (moves != board_.empty_points()) zone.add(board_.all());
  }
  if (moves != board_.empty_points()) {
    graph_.write_zone(node, zone);
    graph_.write_defences(node, moves);
  }
  list_defences(node, moves);
  return ref;
}

Bitboard Searcher::attacks() const {
  if (threats_ == Threats::any) return board_.empty_points();
  const Bitboard fours = board_.windows<1>(attacker).points[0] & board_.empty_points();
  if (threats_ == Threats::fours) return fours;
  // A threat lies in line with two stones or fours, or else spoils a four of the defender's.
  const Windows lines = windows_of<2>({board_.stones(attacker) | fours},
                                      {board_.all() - board_.stones(defender)}, board_.size().rows);
  return (lines.points[1] | board_.windows<1>(defender).points[0]) & board_.empty_points();
}

Bitboard Searcher::defences(const Node& node) const {
  return node.record != 0 ? graph_.defences(node) : board_.empty_points();
}

Bitboard Searcher::unlisted(const Node& node, Bitboard moves) const {
  for (const Edge& edge : graph_.edges(node)) {
    if (edge.move != pass) moves.remove(edge.move);
  }
  return moves;
}

/// Puts the best `count` moves first in the forecast. Moves far from the stones come in only where
/// there are too few others, the most central first.
void Searcher::rank(Turn turn, const Bitboard& moves, int count) {
  const Bitboard in_play = points_in_play(board_);
  forecast_.run(board_, turn, in_play, moves);
  auto& ranked = forecast_.moves;
  if (ranked.size() < count) {
    (moves - in_play).for_each([&](Point point) {
      const Cell cell = cell_at(point);
      const int off_centre = std::abs(2 * cell.row.index + 1 - board_.size().rows) +
                             std::abs(2 * cell.column.index + 1 - board_.size().columns);
      ranked.push_back({point, -256 * (1000 + off_centre)});
    });
  }
  // Selection has no branch to mispredict, and is vectorized.
  const int size = ranked.size();
  for (int place = 0; place < std::min(count, size - 1); ++place) {
    int best = INT_MIN;
    for (int i = place; i < size; ++i) best = std::max(best, ranked[i].rank());
    int at = 0;
    for (int i = place; i < size; ++i) at += ranked[i].rank() == best ? i : 0;
    std::swap(ranked[place], ranked[at]);
  }
}

void Searcher::list_attacks(Node& node) {
  const int wanted = std::max<int>(tuning.first_attacks, 2 * node.edge_count);
  rank(Turn::attack, unlisted(node, attacks()), wanted + 1);
  const auto& ranked = forecast_.moves;
  if (node.edge_count == 0) node.scale = -ranked[0].score();
  const float work = forecast_.work * tuning.vscale;
  const auto edge_of = [&](ScoredMove move) {
    const float doubt = std::min(-(move.score() + node.scale), 24.0F);
    return Edge{.cost = std::exp2(work + tuning.alpha * doubt),
                .move = static_cast<std::int16_t>(move.point()),
                .handicap = static_cast<std::uint16_t>(
                    std::exp2(8 + std::min(tuning.beta * doubt, 7.0F)))};
  };
  int index = 0;
  for (Edge& edge : graph_.add_edges(node, std::min(wanted, ranked.size()))) {
    edge = edge_of(ranked[index++]);
    if (board_.is_forbidden(attacker, edge.move)) edge.state = Edge::closed;
  }
  node.next = unlimited;
  if (index < ranked.size()) {
    const Edge next = edge_of(ranked[index]);
    node.next = next.cost * static_cast<float>(next.handicap) / 256;
  }
}

void Searcher::list_defences(Node& node, const Bitboard& defences) {
  const bool is_first = node.edge_count == 1;
  const Edge passing = graph_.edges(node).front();
  const bool is_threatened = passing.is_won() && passing.child == 0;
  const int wanted = std::max<int>(tuning.first_defences, node.edge_count);
  rank(is_threatened ? Turn::parry : Turn::defence, unlisted(node, defences), wanted + 1);
  const auto& ranked = forecast_.moves;
  float work = forecast_.work * tuning.vscale;
  const int count = std::min(wanted, ranked.size());
  float rest = 0;
  const float top = ranked.empty() ? 0 : ranked[0].score();
  const auto share = [&](int index) { return std::exp2(std::max(ranked[index].score() - top, -tuning.far)); };
  for (int i = count; i < ranked.size(); ++i) rest += share(i);
  if (is_first) {
    float total = rest;
    for (int i = 0; i < count; ++i) total += share(i);
    node.scale = work - top - std::log2(std::max(total, 1.0F));
    if (!is_threatened) graph_.edges(node).front().cost = tuning.pass_share * std::exp2(work);
  }
  const float unit = std::exp2(std::clamp(top + node.scale, -10.0F, 30.0F));
  node.rest = unit * rest;
  node.next = count < ranked.size() ? unit * share(count) : 0;
  int index = 0;
  bool has_fouls = false;
  for (Edge& edge : graph_.add_edges(node, count)) {
    edge = {.cost = unit * share(index), .move = static_cast<std::int16_t>(ranked[index].point())};
    ++index;
    has_fouls = has_fouls || board_.is_forbidden(defender, edge.move);
  }
  if (!has_fouls && count > 0) return;

  Zone zone = board_.danger();
  if (node.record != 0) graph_.read_zone(node, zone);
  Bitboard left = defences;
  for (Edge& edge : graph_.edges(node).last(count)) {
    if (!board_.is_forbidden(defender, edge.move)) continue;
    edge.state = Edge::closed;
    left.remove(edge.move);
    board_.add_grounds(defender, edge.move, zone);
  }
  graph_.write_zone(node, zone);
  graph_.write_defences(node, left);
  if (left.empty()) conclude_defence(node);
}

Searcher::Choice Searcher::choose_attack(const Node& node, float limit) const {
  const std::span<const Edge> edges = graph_.edges(node);
  Choice choice{.cost = node.next};
  float least = node.next;
  float runner_up = unlimited;
  for (int i = 0; i < std::ssize(edges); ++i) {
    const Edge& edge = edges[i];
    if (edge.state != Edge::open) continue;
    const float cost = edge.cost * static_cast<float>(edge.handicap) * (1.0F / 256);
    const float burden = fatigue(edge, tuning.k2) * (edge.searchers == 0 ? cost : cost * (1 + tuning.busy * edge.searchers));
    choice.cost = std::min(choice.cost, cost);
    runner_up = std::min(runner_up, std::max(least, burden));
    if (burden <= least) {
      least = burden;
      choice.edge = i;
    }
  }
  const float sunk = tuning.gamma * static_cast<float>(node.work);
  choice.cost += sunk;
  if (choice.edge < 0) return choice;
  const Edge& edge = edges[choice.edge];
  choice.limit = std::max(std::min(limit - sunk, runner_up * tuning.overshoot / fatigue(edge, tuning.k2)) * 256 /
                              static_cast<float>(edge.handicap),
                          edge.cost * tuning.growth);
  if (tuning.k2 > 0) choice.work = std::min(1e15F, std::max(tuning.k3 * std::pow(runner_up * tuning.overshoot / least * fatigue(edge, tuning.k2), 1 / tuning.k2) - tuning.k3 - edge.work, 8.0F));
  return choice;
}

Searcher::Choice Searcher::choose_defence(const Node& node, float limit) const {
  const std::span<const Edge> edges = graph_.edges(node);
  Choice choice{.cost = node.rest + tuning.gamma2 * static_cast<float>(node.work)};
  float most = node.next;
  for (int i = 0; i < std::ssize(edges); ++i) {
    const Edge& edge = edges[i];
    if (edge.state != Edge::open) continue;
    choice.cost += edge.cost;
    const float urgency = (edge.searchers == 0 ? edge.cost : edge.cost * 1e-3F / edge.searchers) / fatigue(edge, tuning.k4);
    if (urgency >= most) {
      most = urgency;
      choice.edge = i;
    }
  }
  if (choice.edge < 0) return choice;
  const float cost = edges[choice.edge].cost;
  choice.limit = std::max(limit - choice.cost + cost, cost * tuning.growth);
  if (tuning.k4 > 0) choice.work = std::max(edges[choice.edge].work, 64.0F);
  return choice;
}

void Searcher::note_attack(Node& node, Edge& edge, const Report& report, const Zone& zone) {
  edge.state = report.state == Node::won ? Edge::won : Edge::closed;
  if (report.state != Node::won) return;
  graph_.write_zone(node, zone);
  node.plies = edge.plies;
  node.state = Node::won;
}

void Searcher::note_defence(Node& node, Edge& edge, const Report& report, Zone& zone) {
  if (report.state == Node::failed) {
    node.state = Node::failed;
    return;
  }
  Bitboard left = defences(node);
  if (edge.move != pass) left.remove(edge.move);
  const int covered = (left - zone.levels[0]).size();
  const bool covers = edge.move == pass ? covered > 0 : zone.is_monotone && covered >= tuning.least_cover && tuning.lend > 0;
  edge.state = covers ? Edge::covers : edge.move == pass ? Edge::closed : Edge::won;
  if (edge.state == Edge::closed) return;
  if (covers) {
    const int listed = left.size() - unlisted(node, left).size();
    const int before = left.size() - listed;
    left &= zone.levels[0];
    zone = zone.after_free_move(board_.all());
    for (Edge& each : graph_.edges(node)) {
      if (each.state == Edge::open && each.move != pass && !left.has(each.move))
        each.state = Edge::closed;
    }
    const int after = unlisted(node, left).size();
    if (after == 0) node.next = 0;
    if (after < before) node.rest *= static_cast<float>(after) / static_cast<float>(before);
  }
  Zone earlier;
  node.record != 0 ? graph_.read_zone(node, earlier) : void(earlier = board_.danger());
  graph_.write_zone(node, zone |= earlier);
  graph_.write_defences(node, left);
  if (left.empty()) conclude_defence(node);
}

void Searcher::conclude_defence(Node& node) {
  node.state = Node::won;
  node.plies = 1;
  for (const Edge& edge : graph_.edges(node)) {
    if (!edge.is_won()) continue;
    node.plies = std::max(node.plies, edge.plies);
  }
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
    lock(node);
    unwinds_ = unwinds_ || node.state != Node::open || graph_.edges(node)[edge].state != Edge::open;
    unlock(node);
  }
  return unwinds_;
}

void Searcher::lock(Node& node) const {
  if (threads_ == 1) return;
  for (int tries = 0; std::atomic_ref(node.is_locked).exchange(true, std::memory_order_acquire);) {
    if (++tries > 1000) std::this_thread::yield();
  }
}

void Searcher::unlock(Node& node) const {
  std::atomic_ref(node.is_locked).store(false, std::memory_order_release);
}

}  // namespace gamesolve::gomoku
