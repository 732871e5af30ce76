#include "gamesolve/games/mnk/gomoku/expander.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <optional>

#include "gamesolve/games/mnk/gomoku/four_chains.hpp"

namespace gamesolve::gomoku {
namespace {

constexpr int first_attacks = 4;
constexpr int first_defences = 6;
/// An attack that is half as likely to be the one looks this many doublings dearer.
constexpr float doubt_weight = 0.5F;
/// No attack counts as more than so many halvings less likely than the best, and no defence.
constexpr float most_attack_doubt = 24;
constexpr float most_defence_doubt = 10;
/// The win after a pass, as a share of the work of all defences.
constexpr float pass_share = 0.1F;
/// Later positions are hardly ever their own mirror images.
constexpr std::size_t most_symmetric_stones = 3;

}  // namespace

Ref Expander::expand(Question question) {
  if (question.mover == defender) return expand_defence(question);
  if (attacks().empty()) return 0;
  const Ref ref = graph_.make(board_.placed(), question);
  list_attacks(graph_[ref]);
  return ref;
}

void Expander::widen(Node& node) {
  node.question.mover == attacker ? list_attacks(node) : list_defences(node);
}

Ref Expander::expand_defence(Question question) {
  Bitboard moves = board_.empty_points();
  if (moves.empty()) return 0;
  Zone threat;
  FourChains chains(board_, attacker);
  const bool is_threatened =
      threats_ == Threats::any ? chains.find(&threat) : chains.find_thoroughly(&threat);
  if (!is_threatened && threats_ != Threats::any) return 0;
  if (FourChains(board_, defender).find()) return 0;

  const Ref ref = graph_.make(board_.placed(), question);
  Node& node = graph_[ref];
  Edge& passing = graph_.add_edges(node, 1).front() = {.move = pass};
  if (is_threatened) {
    passing.state = Edge::covers;
    passing.plies = static_cast<std::int16_t>(chains.plies() + 1);
    narrow(node, moves & threat.levels[0], threat.after_free_move(board_.all()));
  } else if (board_.placed().size() <= most_symmetric_stones &&
             board_.stones(attacker).size() <= board_.stones(defender).size() + 1) {
    // Symmetry leaves no zone, so it is not used under a pass.
    board_.empty_points().for_each([&](Point point) {
      if (board_.least_image(point) != point) moves.remove(point);
    });
    if (moves != board_.empty_points())
      narrow(node, moves, {{board_.all(), board_.all(), board_.all()}});
  }
  list_defences(node);
  return ref;
}

Bitboard Expander::attacks() const {
  if (threats_ == Threats::any) return board_.empty_points();
  const Bitboard fours = board_.windows<1>(attacker).points[0] & board_.empty_points();
  if (threats_ == Threats::fours) return fours;
  // A threat lies in line with two stones or fours, or else spoils a four of the defender's.
  const Windows lines = windows_of<2>({board_.stones(attacker) | fours},
                                      {board_.all() - board_.stones(defender)}, board_.size().rows);
  return (lines.points[1] | board_.windows<1>(defender).points[0]) & board_.empty_points();
}

Bitboard Expander::defences(const Node& node) const {
  return node.record != 0 ? graph_.defences(node) : board_.empty_points();
}

void Expander::narrow(Node& node, const Bitboard& defences, const Zone& zone) {
  Zone whole;
  if (node.record != 0) {
    graph_.read_zone(node, whole);
  } else {
    whole = board_.danger();
  }
  graph_.write_zone(node, whole |= zone);
  graph_.write_defences(node, defences);
  if (!defences.empty()) return;
  node.state = Node::won;
  node.plies = 1;
  for (const Edge& edge : graph_.edges(node)) {
    if (edge.is_won()) node.plies = std::max(node.plies, edge.plies);
  }
}

Bitboard Expander::unlisted(const Node& node, Bitboard moves) const {
  for (const Edge& edge : graph_.edges(node)) {
    if (edge.move != pass) moves.remove(edge.move);
  }
  return moves;
}

/// Puts the best `count` moves first in the forecast. Moves far from the stones come in only where
/// there are too few others, the most central first.
void Expander::rank(Turn turn, const Bitboard& moves, int count) {
  const Bitboard in_play = points_in_play(board_);
  forecast_.run(network_, board_, turn, in_play, moves);
  auto& ranked = forecast_.moves;
  if (ranked.size() < count) {
    (moves - in_play).for_each([&](Point point) {
      const Cell cell = cell_at(point);
      const int off_centre = std::abs(2 * cell.row.index + 1 - board_.size().rows) +
                             std::abs(2 * cell.column.index + 1 - board_.size().columns);
      ranked.push_back({point, -256 * (1000 + 4 * off_centre)});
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

void Expander::list_attacks(Node& node) {
  const int wanted = std::max(first_attacks, 2 * node.edge_count);
  rank(Turn::attack, unlisted(node, attacks()), wanted + 1);
  const auto& ranked = forecast_.moves;
  if (node.edge_count == 0) node.scale = -ranked[0].score();
  const auto cost_of = [&](ScoredMove move) {
    const float doubt = std::min(-(move.score() + node.scale), most_attack_doubt);
    return std::exp2(forecast_.work + doubt_weight * doubt);
  };
  int index = 0;
  for (Edge& edge : graph_.add_edges(node, std::min(wanted, ranked.size()))) {
    edge = {.cost = cost_of(ranked[index]),
            .move = static_cast<std::int16_t>(ranked[index].point())};
    if (board_.is_forbidden(attacker, edge.move)) edge.state = Edge::closed;
    ++index;
  }
  node.next = index < ranked.size() ? cost_of(ranked[index]) : no_move;
}

void Expander::list_defences(Node& node) {
  Edge& passing = graph_.edges(node).front();
  const bool is_threatened = passing.is_won() && passing.child == 0;
  Bitboard left = defences(node);
  const int wanted = std::max<int>(first_defences, node.edge_count);
  rank(is_threatened ? Turn::parry : Turn::defence, unlisted(node, left), wanted + 1);
  const auto& ranked = forecast_.moves;
  const int count = std::min(wanted, ranked.size());
  node.rest = node.next = 0;
  if (count == 0) return;

  const float top = ranked[0].score();
  const auto share = [&](int index) {
    return std::exp2(std::max(ranked[index].score() - top, -most_defence_doubt));
  };
  float rest = 0;
  for (int i = count; i < ranked.size(); ++i) rest += share(i);
  if (node.edge_count == 1) {
    float total = rest;
    for (int i = 0; i < count; ++i) total += share(i);
    node.scale = forecast_.work - top - std::log2(total);
    passing.cost = pass_share * std::exp2(forecast_.work);
  }
  const float unit =
      std::exp2(std::clamp(top + node.scale, -most_defence_doubt, Network::hopeless));
  node.rest = unit * rest;
  if (count < ranked.size()) node.next = unit * share(count);

  std::optional<Zone> of_fouls;
  int index = 0;
  for (Edge& edge : graph_.add_edges(node, count)) {
    edge = {.cost = unit * share(index), .move = static_cast<std::int16_t>(ranked[index].point())};
    ++index;
    if (!board_.is_forbidden(defender, edge.move)) continue;
    edge.state = Edge::closed;
    left.remove(edge.move);
    board_.add_grounds(defender, edge.move, of_fouls ? *of_fouls : of_fouls.emplace());
  }
  if (of_fouls) narrow(node, left, *of_fouls);
}

}  // namespace gamesolve::gomoku
