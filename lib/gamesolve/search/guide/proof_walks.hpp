#pragma once

#include <cstdint>
#include <vector>

#include "gamesolve/learning/proof_costs.hpp"
#include "gamesolve/search/guide/student.hpp"

namespace gamesolve::detail::guide {

/// Teaches a network what proofs cost. A walk goes down the tree that the search would take, and on
/// the way back labels each node from the forecasts for its moves.
class ProofWalks {
 public:
  ProofWalks(const Tree& tree, const Network& first);

  /// Gives the number of nodes on the walk.
  int learn(const Question& from);
  /// The same, and moves the target towards the score that the network expects.
  int learn_near_value(Question& from);
  /// The questions on a walk, the deepest first.
  std::vector<Question> sample(const Question& from);

  Student student;

 private:
  struct Node {
    Question question;
    std::vector<learning::Prospect> prospects;
    std::size_t followed = 0;
    bool same_side = false;
    bool is_proven = false;  ///< the followed move's result
  };

  /// Fills `path_` and gives its length.
  int descend(const Question& from);

  const Tree& tree_;
  Reader reader_;
  Random random_;
  Branches moves_;
  std::vector<Node> path_;
  bool last_reaches_ = false;
};

}  // namespace gamesolve::detail::guide
