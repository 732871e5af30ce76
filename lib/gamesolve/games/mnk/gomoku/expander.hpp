#pragma once

#include "gamesolve/games/mnk/gomoku/graph.hpp"
#include "gamesolve/games/mnk/gomoku/network.hpp"

namespace gamesolve::gomoku {

/// Makes the node of the position on a board, and lists its moves a few at a time, best first.
class Expander {
 public:
  Expander(Graph& graph, const Network& network, Board& board, Threats threats)
      : graph_(graph), network_(network), board_(board), threats_(threats) {}

  /// A node that is not yet published, or none if the attacker fails at once.
  Ref expand(Question question);
  void widen(Node& node);

  /// The defender's moves that are not yet refuted.
  Bitboard defences(const Node& node) const;
  /// Leaves only these, and adds to the node's zone. With none left the node is won.
  void narrow(Node& node, const Bitboard& defences, const Zone& zone);
  Bitboard unlisted(const Node& node, Bitboard moves) const;

 private:
  Ref expand_defence(Question question);
  Bitboard attacks() const;
  void rank(Turn turn, const Bitboard& moves, int count);
  void list_attacks(Node& node);
  void list_defences(Node& node);

  Graph& graph_;
  const Network& network_;
  Board& board_;
  Threats threats_;
  Forecaster forecast_;
};

}  // namespace gamesolve::gomoku
