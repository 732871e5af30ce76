#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "gamesolve/core/any_state.hpp"
#include "gamesolve/search/promises/broken_promise.hpp"

namespace gamesolve::detail {

/// The part of a game that has been explored, with what plain minimax proves about it. States are
/// told apart by their bytes, so nothing here rests on a key or a hint. There is no turn counter,
/// and no draw rule.
class GameGraph {
 public:
  struct Node;
  struct Edge {
    std::string move;
    Node* to;
  };
  struct Node {
    AnyState::Pointer state;
    const Node* parent = nullptr;  ///< where it was first reached from
    std::string move;              ///< and by which move
    Player turn = Player::first;
    bool finished = false;
    Bounds value;
    std::string key;          ///< empty if finished, since the search never asks
    Node* twin = nullptr;     ///< an earlier state with the same key
    std::vector<Edge> edges;  ///< empty until it is expanded
    bool closed = false;      ///< all that can follow it is expanded
    int visit = 0;            ///< the last walk that came by
  };

  explicit GameGraph(const Position& root) : root_(root) {}

  const Variant& variant() const { return root_.state().variant(); }
  bool has_hint(std::string_view name) const;
  Node& root();
  /// In the order of their discovery.
  std::deque<Node>& nodes() { return nodes_; }
  /// Null if it has not been reached.
  const Node* find(const AnyState& state) const;
  /// About `count` of them, evenly spread.
  std::vector<Node*> sample(int count, const std::function<bool(const Node&)>& wanted);

  /// The number of moves of an unfinished state, which must have one.
  int move_count(const Node& node);
  Node& play(const Node& from, int index);
  Node& add(const Node* parent, AnyState::Next next);
  /// Gives an unfinished state its edges, and checks their names.
  void expand(Node& node);
  /// What holds for every unfinished state.
  Bounds unknown_value() const;
  /// Whether it is unfinished, and minimax knows more than that.
  bool is_valued(const Node& node) const { return !node.finished && node.value != unknown_value(); }
  /// What a move is worth to the side that makes it.
  Bounds value_of(const Node& from, const Edge& edge) const;
  /// Backs values up through expanded states, which are best listed parents first.
  void back_up(const std::vector<Node*>& nodes) const;
  /// A mark for Node::visit that no state has yet.
  int new_walk() { return ++walks_; }

  /// States made so far, counting repeats.
  std::int64_t work = 0;

  /// The state without a past: no stated turn counter, and no draw rule in force.
  Position position(const AnyState::Pointer& state) const;
  Record record(const Node& node) const;
  /// `a win in 3 plies`, or `-2`.
  std::string in_words(Score score) const;
  /// `at least 2`, or `2` if the bounds are exact.
  std::string at_least(Bounds value) const;
  std::string at_most(Bounds value) const;

  /// The state whose rules are being called, which is blamed if they throw.
  void focus_on(const Node& node) { focus_ = &node; }
  /// Ends first_broken().
  [[noreturn]] void fail(std::string member, std::string sentence,
                         const std::vector<const Node*>& examples) const;
  /// Runs checks until one throws a BrokenPromise, or the rules throw.
  std::optional<BrokenPromise> first_broken(const std::function<void()>& checks);

 private:
  void check_names(const Node& node) const;

  Position root_;
  std::deque<Node> nodes_;
  std::unordered_map<std::string, Node*> by_bytes_;
  std::unordered_map<std::string_view, Node*> by_key_;
  const Node* focus_ = nullptr;
  int walks_ = 0;
};

}  // namespace gamesolve::detail
