#pragma once

#include <functional>
#include <vector>

#include "gamesolve/games/gomoku/graph.hpp"
#include "gamesolve/games/gomoku/network.hpp"

namespace gamesolve::gomoku {

struct Tuning {
  float alpha = 0.3F, beta = 0.2F, gamma = 0.1F, overshoot = 1.4F, growth = 1.25F;
  float first_attacks = 4, first_defences = 6, pass_share = 0.1F, least_cover = 2, far = 10, busy = 1.5F, lend = 1, vscale = 1, gamma2 = 0, killer = 0, k2=0.5F, k3=16, k4=0.3F;
};
inline Tuning tuning;

/// What a search of one position has come to.
struct Report {
  Node::State state = Node::open;
  float cost = 0;  ///< while it is open
  int plies = 0;   ///< once it is won
  Ref node = 0;    ///< where the forced moves end, unless fours alone win there
};

/// One thread of the threat-space search: a depth-first proof-number search that only proves. The
/// attacker begins with its few best moves and the defender with its hardest, and each refuted
/// defence takes with it all those outside its zone of relevance.
class Searcher {
 public:
  /// `must_stop` is told the nodes so far, every now and then.
  Searcher(Graph& graph, const Network& network, Board board, Threats threats, int threads,
           std::function<bool(std::uint64_t)> must_stop);

  /// Until it is decided, it must stop or the graph is full.
  Report run(Side mover);
  std::uint64_t nodes() const { return nodes_; }

 private:
  /// What a search of a position is handed from above.
  struct Errand {
    Ref known = 0;  ///< the node where the forced moves end, if there is one yet
    float cost_limit;
    std::uint64_t last_node;
  };
  struct Choice {
    int edge = -1;  ///< or none, to list more moves
    float cost = 0;
    float limit = 0;
    float work = 1e15F;
  };

  // These set `zone` if they report a win, and search until the cost reaches `limit`.
  Report after_move(Side mover, Point move, const Errand& errand, Zone& zone);
  Report answer_fours(Side mover, const Fives& fives, const Errand& errand, Zone& zone);
  Report at_rest(Side mover, const Errand& errand, Zone& zone);
  Report visit(const Errand& errand, Zone& zone);

  Ref expand_attack();
  Ref expand_defence();
  Bitboard attacks() const;
  Bitboard unlisted(const Node& node, Bitboard moves) const;
  void rank(Turn turn, const Bitboard& moves, int count);
  void list_attacks(Node& node);
  void list_defences(Node& node, const Bitboard& defences);
  Bitboard defences(const Node& node) const;

  Choice choose_attack(const Node& node, float limit) const;
  Choice choose_defence(const Node& node, float limit) const;
  void note_attack(Node& node, Edge& edge, const Report& report, const Zone& zone);
  void note_defence(Node& node, Edge& edge, const Report& report, Zone& zone);
  void conclude_defence(Node& node);

  bool must_unwind();
  void lock(Node& node) const;
  void unlock(Node& node) const;

  Graph& graph_;
  Board board_;
  Threats threats_;
  int threads_;
  std::function<bool(std::uint64_t)> must_stop_;
  Forecaster forecast_;
  std::vector<std::pair<Ref, int>> path_;  ///< of nodes and their edges
  std::uint64_t nodes_ = 0;
  std::uint64_t next_check_ = 0;
  bool has_stopped_ = false;
  bool unwinds_ = false;
};

}  // namespace gamesolve::gomoku
