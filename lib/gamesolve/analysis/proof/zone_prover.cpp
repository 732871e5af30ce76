#include "gamesolve/analysis/proof/zone_prover.hpp"

#include <algorithm>

#include "gamesolve/search/monitor.hpp"
#include "gamesolve/search/threat_space.hpp"

namespace gamesolve::detail {
namespace {

/// Up to so many moves a proof is spelt out, since that format is the simpler one to check.
constexpr double most_spelt_moves = 300'000;
/// For a win that another search has found.
constexpr std::uint64_t least_nodes = 1 << 18;

/// About the moves of the same strategy without zones, or some number above `most`.
double spelt_moves(const Proof& proof, NodeId node, double width, double most) {
  double total = 0;
  double copies = width;
  for (const Branch& branch : proof.branches_of(node)) {
    const bool stands_for_others = branch.covers || proof.names[branch.move] == pass_name;
    const double times = stands_for_others ? std::exchange(copies, 1) : 1;
    const double left = (most - total) / times;
    total += times;
    if (total > most) break;
    if (branch.next != no_node) total += times * spelt_moves(proof, branch.next, width, left);
  }
  return total;
}

}  // namespace

Result<ProofAttempt> prove_briefly(Solver& solver, const Position& start, Outcome outcome,
                                   const Query& limits, std::size_t most_nodes) {
  const Result<ThreatSpace*> space = solver.threat_space(start);
  if (!space) return space.error();
  const auto spelt = [&](const Query& query) {
    return prove(solver, start, outcome, query, most_nodes);
  };
  if (*space == nullptr || outcome == Outcome::tie) return spelt(limits);

  Monitor monitor(limits);
  Proof proof{start.as_root(), outcome};
  const auto seek = [&](Threats threats) {
    return (*space)->seek(start, proof.sides().front(), threats, least_nodes, monitor, 1).plies;
  };
  if (!seek(limits.threats)) return spelt(limits.within(monitor));
  if (!(*space)->write_proof(proof, most_nodes)) return ProofAttempt{std::nullopt, true};
  const auto width = static_cast<double>(start.legal_moves().size());
  if (spelt_moves(proof, proof.strategies.front().root, width, most_spelt_moves) <=
      most_spelt_moves) {
    Result<ProofAttempt> plain = spelt(limits.within(monitor));
    if (!plain || plain->proof) return plain;
  }
  return ProofAttempt{std::move(proof)};
}

}  // namespace gamesolve::detail
