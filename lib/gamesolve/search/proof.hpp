#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "gamesolve/core/position.hpp"

namespace gamesolve::detail {

using NodeId = std::uint32_t;
inline constexpr NodeId no_node = std::numeric_limits<NodeId>::max();

/// No proof that is written or read has more nodes.
inline constexpr std::size_t max_proof_nodes = 100'000'000;

/// Numbers the names of moves, of which a proof has millions and few different ones.
class MoveNames {
 public:
  using Id = std::uint32_t;
  static constexpr Id none = std::numeric_limits<Id>::max();

  Id add(const std::string& name) {
    const auto [entry, is_new] = ids_.try_emplace(name, static_cast<Id>(names_.size()));
    if (is_new) names_.push_back(name);
    return entry->second;
  }
  const std::string& operator[](Id id) const { return names_[id]; }

 private:
  std::vector<std::string> names_;
  std::unordered_map<std::string, Id> ids_;
};

/// In a proof with zones: a defence that stands for all those outside its zone.
inline constexpr std::string_view pass_name = "pass";

/// A move and what follows it: a node, or a reply that ends the game, or the end itself.
struct Branch {
  MoveNames::Id move = MoveNames::none;
  NodeId next = no_node;
  MoveNames::Id last_reply = MoveNames::none;
  bool covers = false;  ///< it also answers the defences outside its zone of relevance
};

/// One side's way to play. Its nodes hold one move where that side is to move, and else all.
struct Strategy {
  Player side = Player::first;
  NodeId root = no_node;  ///< none in a finished game, or to claim a draw at once
};

/// A certificate of a position's outcome. Nothing in it is to be trusted before check_proof.
struct Proof {
  struct Node {
    std::size_t first = 0;
    std::size_t count = 0;
  };

  Position start;
  Outcome outcome = Outcome::tie;  ///< for the side to move
  std::vector<Strategy> strategies{};
  std::vector<Node> nodes{};
  std::vector<Branch> branches{};
  MoveNames names{};
  bool has_zones = false;

  std::span<const Branch> branches_of(NodeId node) const {
    return std::span(branches).subspan(nodes[node].first, nodes[node].count);
  }
  /// Who needs a strategy: the winner, or both sides in a tie.
  std::vector<Player> sides() const {
    if (outcome == Outcome::tie) return {Player::first, Player::second};
    return {outcome == Outcome::win ? start.turn() : opponent(start.turn())};
  }
  /// Whether a game that ends so gives `side` what the proof claims for it.
  bool satisfies(Player side, const Ending& ending) const {
    return ending.winner ? ending.winner == side : outcome == Outcome::tie;
  }
};

}  // namespace gamesolve::detail
