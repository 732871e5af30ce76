#pragma once

#include <functional>
#include <vector>

#include "gamesolve/games/mnk/gomoku/expander.hpp"

namespace gamesolve::gomoku {

/// What a search of one position has come to.
struct Report {
  Node::State state = Node::open;
  float cost = 0;  ///< while it is open
  int plies = 0;   ///< once it is won
  Ref node = 0;    ///< where the forced moves end, unless fours alone win there
};

/// One thread of the threat-space search: a depth-first proof-number search that only proves. The
/// attacker takes its cheapest move and the defender its hardest, and each refuted defence takes
/// with it all those outside its zone of relevance.
class Searcher {
 public:
  /// `must_stop` is told the nodes so far, every now and then.
  Searcher(Graph& graph, const Network& network, const Board& board, Threats threats, int threads,
           std::function<bool(std::uint64_t)> must_stop);

  /// Until it is decided, it must stop or the graph is full.
  Report run(Side mover);
  std::uint64_t nodes() const { return nodes_; }

 private:
  /// What the search of a position is handed from above.
  struct Errand {
    Ref known;  ///< the node where the forced moves end, if there is one yet
    float cost_limit;
    std::uint64_t last_node;
  };

  // These set `zone` if they report a win.
  Report after_move(Side mover, Point move, const Errand& errand, Zone& zone);
  Report answer_fours(Side mover, const Fives& fives, const Errand& errand, Zone& zone);
  Report at_rest(Side mover, Errand errand, Zone& zone);
  Report visit(const Errand& errand, Zone& zone);

  void note_attack(Node& node, Edge& edge, const Zone& zone);
  void note_defence(Node& node, Edge& edge, Zone& zone);
  bool must_unwind();

  Graph& graph_;
  Board board_;
  Expander expander_;
  Threats threats_;
  int threads_;
  std::function<bool(std::uint64_t)> must_stop_;
  std::vector<std::pair<Ref, int>> path_;  ///< of nodes and their edges
  std::uint64_t nodes_ = 0;
  std::uint64_t next_check_ = 0;
  bool has_stopped_ = false;
  bool unwinds_ = false;
};

}  // namespace gamesolve::gomoku
