#include "gamesolve/search/promises/game_graph.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/broken_rules.hpp"
#include "gamesolve/core/history.hpp"

namespace gamesolve::detail {

bool GameGraph::has_hint(std::string_view name) const {
  return std::ranges::count(root_.hints(), name) > 0;
}

GameGraph::Node& GameGraph::root() {
  return nodes_.empty() ? add(nullptr, {{}, root_.shared_state()}) : nodes_.front();
}

const GameGraph::Node* GameGraph::find(const AnyState& state) const {
  const auto found = by_bytes_.find(state.bytes());
  return found == by_bytes_.end() ? nullptr : found->second;
}

std::vector<GameGraph::Node*> GameGraph::sample(int count,
                                                const std::function<bool(const Node&)>& wanted) {
  std::vector<Node*> all;
  for (Node& node : nodes_) {
    if (wanted(node)) all.push_back(&node);
  }
  if (std::ssize(all) <= count) return all;
  for (int i = 0; i < count; ++i) all[i] = all[i * all.size() / count];
  all.resize(count);
  return all;
}

int GameGraph::move_count(const Node& node) {
  focus_on(node);
  const int count = node.state->move_count();
  if (count > 0) return count;
  fail("legal_moves",
       "the game is not over by result(), yet legal_moves() gives no move; end the game there, or "
       "add a pass",
       {&node});
}

GameGraph::Node& GameGraph::play(const Node& from, int index) {
  focus_on(from);
  return add(&from, from.state->successor(index));
}

GameGraph::Node& GameGraph::add(const Node* parent, AnyState::Next next) {
  ++work;
  Node*& known = by_bytes_[next.state->bytes()];
  if (known != nullptr) return *known;
  Node& node = nodes_.emplace_back(Node{std::move(next.state), parent, std::move(next.move)});
  known = &node;
  focus_on(node);
  node.turn = node.state->turn();
  if (const std::optional<Score> score = node.state->final_value()) {
    if (*score < -max_score || *score > max_score) {
      fail("result",
           "result() gives " + std::to_string(*score) + ", but no score may be further than " +
               std::to_string(max_score) + " from zero",
           {&node});
    }
    node.finished = node.closed = true;
    node.value = Bounds::exactly(*score);
    return node;
  }
  node.value = unknown_value();
  node.key = node.state->key();
  node.twin = std::exchange(by_key_[node.key], &node);
  return node;
}

void GameGraph::expand(Node& node) {
  if (node.finished || !node.edges.empty()) return;
  node.edges.reserve(move_count(node));
  for (AnyState::Next& next : node.state->successors()) {
    std::string move = next.move;
    node.edges.push_back({std::move(move), &add(&node, std::move(next))});
  }
  check_names(node);
}

void GameGraph::check_names(const Node& node) const {
  std::vector<const Edge*> by_name;
  by_name.reserve(node.edges.size());
  for (const Edge& edge : node.edges) {
    if (edge.move.empty() || edge.move.find_first_of(" \t\r\n") != std::string::npos) {
      fail("move_name",
           "move_name() gives " + in_quotes(edge.move) + ", but a name is one word without a blank",
           {&node});
    }
    by_name.push_back(&edge);
  }
  std::ranges::sort(by_name, {}, &Edge::move);
  // A move that is merely listed twice misleads nobody.
  const auto repeated = std::ranges::adjacent_find(
      by_name, [](const Edge* a, const Edge* b) { return a->move == b->move && a->to != b->to; });
  if (repeated == by_name.end()) return;
  fail("move_name", "move_name() gives " + in_quotes((*repeated)->move) + " to two different moves",
       {&node});
}

Bounds GameGraph::unknown_value() const {
  return variant().scoring == Scoring::outcome ? Bounds{loss_in(1), win_in(1)} : Bounds{};
}

Bounds GameGraph::value_of(const Node& from, const Edge& edge) const {
  const Step step{from.turn == edge.to->turn, variant().scoring == Scoring::outcome};
  return step.back(edge.to->value);
}

void GameGraph::back_up(const std::vector<Node*>& nodes) const {
  // Bounds hold after every pass. Round a cycle they would go on closing in by a ply each time.
  constexpr int most_passes = 32;
  bool changed = true;
  for (int pass = 0; changed && pass < most_passes; ++pass) {
    changed = false;
    for (auto each = nodes.rbegin(); each != nodes.rend(); ++each) {
      Node& node = **each;
      if (node.edges.empty() || node.value.exact()) continue;
      Bounds best = Bounds::exactly(-max_score);
      for (const Edge& edge : node.edges) {
        const Bounds move = value_of(node, edge);
        best = {std::max(best.lower, move.lower), std::max(best.upper, move.upper)};
      }
      changed = std::exchange(node.value, best) != best || changed;
    }
  }
}

Position GameGraph::position(const AnyState::Pointer& state) const {
  return {state, std::nullopt, root_.history() ? History::begin(state, 0, 0, false) : nullptr};
}

Record GameGraph::record(const Node& node) const {
  Record record(position(nodes_.front().state));
  record.position = position(node.state);
  for (const Node* step = &node; step->parent != nullptr; step = step->parent)
    record.moves.push_back(step->move);
  std::ranges::reverse(record.moves);
  return record;
}

std::string GameGraph::in_words(Score score) const {
  if (variant().scoring != Scoring::outcome) return std::to_string(score);
  if (score == 0) return "a tie";
  const std::string outcome = score > 0 ? "a win" : "a loss";
  return std::abs(score) == 1 ? outcome
                              : outcome + " in " + counted(plies_of(score), "ply", "plies");
}

std::string GameGraph::at_least(Bounds value) const {
  return (value.exact() ? "" : "at least ") + in_words(value.lower);
}

std::string GameGraph::at_most(Bounds value) const {
  return (value.exact() ? "" : "at most ") + in_words(value.upper);
}

void GameGraph::fail(std::string member, std::string sentence,
                     const std::vector<const Node*>& examples) const {
  BrokenPromise broken{std::move(member), std::move(sentence), {}};
  for (const Node* node : examples) broken.examples.push_back(record(*node));
  throw broken;
}

std::optional<BrokenPromise> GameGraph::first_broken(const std::function<void()>& checks) {
  const auto culprit = [&] { return focus_ != nullptr ? record(*focus_) : Record(root_); };
  try {
    checks();
    return std::nullopt;
  } catch (BrokenPromise& broken) {
    return std::move(broken);
  } catch (const BrokenRules& broken) {
    return BrokenPromise{"legal_moves", broken.what(), {culprit()}};
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& thrown) {
    return BrokenPromise{
        "exception", std::string("a member throws: ") + thrown.what(), {culprit()}};
  }
}

}  // namespace gamesolve::detail
