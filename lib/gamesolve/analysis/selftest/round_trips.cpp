#include "gamesolve/analysis/selftest/round_trips.hpp"

#include <algorithm>
#include <array>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/first_player.hpp"
#include "gamesolve/search/promises/boards.hpp"

namespace gamesolve::detail {
namespace {

using Node = GameGraph::Node;

/// A game that declares its symbols gets no others from a file.
void check_symbols(const GameGraph& graph, const Node& node, const Setup& setup) {
  const CellInfo& cells = graph.variant().info->cells;
  if (setup.rows.empty()) graph.fail("write", "write() gives no rows", {&node});
  if (cells.symbols == CellInfo().symbols) return;
  for (const std::vector<Token>& row : setup.rows) {
    for (const Token& cell : row) {
      if (cell.text.size() != 1 || cells.symbols.find(cell.text) != std::string::npos) continue;
      if (cells.numbers && is_digit(cell.text[0])) continue;
      graph.fail("write",
                 "write() gives the cell " + in_quotes(cell.text) +
                     ", but the symbols of GameInfo::cells are " + in_quotes(cells.symbols),
                 {&node});
    }
  }
}

std::vector<std::string> sorted_moves(const AnyState& state) {
  std::vector<std::string> moves = state.legal_moves();
  std::ranges::sort(moves);
  return moves;
}

/// Whether a random game goes the same way from both. Their keys may differ in what does not count.
bool play_the_same(AnyState::Pointer ours, AnyState::Pointer theirs, Random& random) {
  constexpr int most_plies = 200;
  for (int ply = 0; ply < most_plies && ours->bytes() != theirs->bytes(); ++ply) {
    if (ours->turn() != theirs->turn() || ours->final_value() != theirs->final_value())
      return false;
    if (ours->final_value()) break;
    const std::vector<std::string> moves = sorted_moves(*ours);
    if (moves != sorted_moves(*theirs)) return false;
    if (moves.empty()) break;
    const std::string& move = moves[random.below(static_cast<int>(moves.size()))];
    const std::array next = {ours->play(move), theirs->play(move)};
    if (!next[0] || !next[1]) break;
    ours = next[0]->state;
    theirs = next[1]->state;
  }
  return true;
}

void check_board(const GameGraph& graph, const Game& game, const Node& node, Random& random) {
  Setup setup = graph.position(node.state).setup();
  check_symbols(graph, node, setup);
  if (is_begun_by_o(*graph.variant().info)) setup.options.emplace(o_began, "yes");
  const Result<Record> back = game.open(setup);
  if (!back) return check_same_board(graph, node, back.error());
  if (back->position.variant() != graph.variant().name) {
    graph.fail("options",
               "create() makes " + back->position.variant() +
                   " of the board and options() that were written for " + graph.variant().name,
               {&node});
  }
  const AnyState::Pointer& state = back->position.shared_state();
  check_same_board(graph, node, state);
  if (play_the_same(node.state, state, random)) return;
  graph.fail("write",
             "write() leaves out part of the state: what read() makes of it has the same board, "
             "but other moves or another result, now or later",
             {&node});
}

void check_moves(GameGraph& graph, Node& node) {
  graph.expand(node);
  graph.focus_on(node);
  const Size size = node.state->picture().tiles.size();
  for (const GameGraph::Edge& edge : node.edges) {
    const std::string name = in_quotes(edge.move);
    if (std::ranges::count(node.edges, edge.move, &GameGraph::Edge::move) > 1)
      graph.fail("legal_moves", "legal_moves() lists " + name + " twice", {&node});
    if (edge.move.find_first_of(",;") != std::string::npos) {
      graph.fail("move_name",
                 "move_name() gives " + name + ", but a comma or semicolon parts moves in a list",
                 {&node});
    }
    const Result<AnyState::Next> next = node.state->play(edge.move);
    if (!next || next->move != edge.move)
      graph.fail("parse_move", "parse_move() does not take back the name " + name, {&node});
    for (const Cell cell : node.state->move_cells(edge.move).value_or(std::vector<Cell>())) {
      if (size.contains(cell)) continue;
      graph.fail("move_cells", "move_cells() of " + name + " lies off the picture", {&node});
    }
  }
}

}  // namespace

void check_round_trips(GameGraph& graph, const Game& game, int count, Random& random,
                       const Limits& limits) {
  for (Node* node : graph.sample(count, [](const Node& /*any*/) { return true; })) {
    if (limits.reached()) return;
    if (!node->finished) check_moves(graph, *node);
    graph.focus_on(*node);
    check_board(graph, game, *node, random);
  }
}

}  // namespace gamesolve::detail
