#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "gamesolve/core/bytes.hpp"
#include "gamesolve/search/guide/proof_walks.hpp"

namespace gamesolve::detail::guide {

/// Hears of the nodes that have been spent since it was last called. True ends the work.
using Charge = std::function<bool(std::uint64_t nodes)>;

/// Finds out what pays, by giving the same small questions to each way of searching. It counts
/// nodes and not time, so that a run repeats.
class Trials {
 public:
  enum Way { listed, history, network, proof_numbers, ways };

  Trials(const Tree& tree, bool is_trained);

  /// The network adds to the better of the other two.
  Order order_for(Way way, ProofWalks& walks) const;

  /// Lets the results so far count for less.
  void begin_round();
  /// About `budget` nodes, on questions that lie below `roots`.
  void run(ProofWalks& walks, std::span<const Question> roots, std::uint64_t budget,
           const Charge& charge);

  /// Among the orders for alpha-beta.
  Way best() const;
  /// Whether that beats the listed order by enough to pay for much learning.
  bool pays_well() const;
  bool favours_proof_numbers() const;

  /// The results so far, for a checkpoint.
  void write(ByteWriter& bytes) const;
  /// False if write() cannot have made them.
  bool read(ByteReader& bytes);

 private:
  /// log2 of the nodes that it takes beside the listed order, with a toll for dearer nodes.
  float cost(Way way) const;

  std::vector<Tree::Search> searches_;  ///< for the ways that are still tried
  std::array<float, ways> log_nodes_{};
  float questions_ = 0;
  Random random_{3};
};

}  // namespace gamesolve::detail::guide
