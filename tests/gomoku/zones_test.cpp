#include <doctest/doctest.h>

#include "gamesolve/analysis/proof/checker.hpp"
#include "gamesolve/analysis/proof/zone_prover.hpp"
#include "gamesolve/search/monitor.hpp"
#include "gamesolve/search/threat_space.hpp"
#include "gomoku/positions.hpp"

namespace gamesolve::detail {
namespace {

std::optional<Proof> zone_proof(Solver& solver, const Position& start, Player winner,
                                std::uint64_t budget, int threads = 1) {
  const Query query;
  Monitor monitor(query);
  ThreatSpace& space = **solver.threat_space(start);
  space.begin(start);
  if (!space.seek(start, winner, Threats::any, budget, monitor, threads).plies) return std::nullopt;
  Proof proof{start, winner == start.turn() ? Outcome::win : Outcome::loss};
  REQUIRE(space.write_proof(proof, default_proof_nodes));
  return proof;
}

/// Plays a strategy against every defence by the rules alone, with no thought of zones.
class Referee {
 public:
  explicit Referee(const Proof& proof) : proof_(proof), winner_(proof.sides().front()) {}

  /// Nothing if that takes too long.
  std::optional<bool> wins() {
    const bool won = wins_from(proof_.start, {.next = proof_.strategies.front().root});
    return budget_ > 0 ? std::optional(won) : std::nullopt;
  }

 private:
  bool wins_from(const Position& position, const Branch& way) {
    if (--budget_ <= 0) return true;
    if (position.ending()) return position.ending()->winner == winner_;
    if (way.last_reply != MoveNames::none) return wins_after(position, {way.last_reply});
    if (way.next == no_node) return false;
    const std::span<const Branch> branches = proof_.branches_of(way.next);
    if (position.turn() == winner_) return wins_after(position, branches.front());
    return std::ranges::all_of(position.successors(), [&](const Successor& next) {
      const auto name_of = [&](const Branch& branch) { return proof_.names[branch.move]; };
      const auto listed = std::ranges::find(branches, next.move, name_of);
      if (listed != branches.end()) return wins_from(next.position, *listed);
      return std::ranges::any_of(
          branches, [&](const Branch& branch) { return wins_from(next.position, branch); });
    });
  }
  bool wins_after(const Position& position, const Branch& branch) {
    const Result<Position> next = position.after(proof_.names[branch.move]);
    return next && wins_from(*next, branch);
  }

  const Proof& proof_;
  Player winner_;
  int budget_ = 30'000;
};

/// Leaves a defence to the others' zones, and the nodes under it with it.
Proof without_a_defence(const Proof& proof, Random& random) {
  const auto dropped =
      static_cast<std::size_t>(random.below(static_cast<int>(proof.branches.size())));
  Proof cut = proof;
  cut.nodes.clear();
  cut.branches.clear();
  std::unordered_map<NodeId, NodeId> copies;
  const std::function<NodeId(NodeId)> copy = [&](NodeId node) {
    if (node == no_node) return node;
    if (copies.contains(node)) return copies[node];
    const NodeId made = copies[node] = static_cast<NodeId>(cut.nodes.size());
    cut.nodes.emplace_back();
    const auto [first, count] = proof.nodes[node];
    const bool is_cut = count > 1 && dropped >= first && dropped < first + count;
    std::vector<Branch> kept;
    for (std::size_t at = first; at < first + count; ++at) {
      if (is_cut && at == dropped) continue;
      Branch branch = proof.branches[at];
      branch.next = copy(branch.next);
      branch.covers = branch.covers || (is_cut && random.below(2) == 0);
      kept.push_back(branch);
    }
    cut.nodes[made] = {cut.branches.size(), kept.size()};
    cut.branches.insert(cut.branches.end(), kept.begin(), kept.end());
    return made;
  };
  copy(proof.strategies.front().root);
  return cut;
}

TEST_CASE("what the checker of zones accepts wins against every defence") {
  for (const std::string& rule : test::gomoku_rules) {
    CAPTURE(rule);
    Random random(1);
    Solver solver({.threads = 1});
    int played = 0;
    int refused = 0;
    for (int round = 0; round < 150; ++round) {
      CAPTURE(round);
      const Position start =
          test::without_fours(test::gomoku_after("", rule, "7x7"), 16 + random.below(14), random);
      for (const Player winner : {Player::first, Player::second}) {
        const std::optional<Proof> proof = zone_proof(solver, start, winner, 2000);
        if (!proof) continue;
        const std::optional<Hole> hole = check_proof(*proof);
        REQUIRE_MESSAGE(!hole, hole->reason);
        const std::optional<bool> wins = Referee(*proof).wins();
        if (!wins) continue;
        REQUIRE(*wins);
        ++played;
        for (int tries = 0; tries < 4; ++tries) {
          const Proof cut = without_a_defence(*proof, random);
          if (cut.branches.size() == proof->branches.size()) continue;
          if (check_proof(cut)) {
            ++refused;
          } else {
            REQUIRE(Referee(cut).wins().value_or(true));
          }
        }
      }
    }
    CHECK(played > 20);
    CHECK(refused > 20);
  }
}

TEST_CASE("wins that need quiet moves are proven, on any threads and in little memory") {
  for (const std::string& rule : test::gomoku_rules) {
    for (const int threads : {1, 3}) {
      CAPTURE(rule);
      Solver solver({.memory = std::size_t{8} << 20, .threads = threads});
      const Position start =
          test::gomoku_after(rule == "renju" ? "g7 h9 f10 i10 g6 i6" : "j7 i7 g7 i10 g8 g10", rule);
      const std::optional<Proof> proof =
          zone_proof(solver, start, Player::first, 5'000'000, threads);
      REQUIRE(proof);
      const std::optional<Hole> hole = check_proof(*proof);
      CHECK_MESSAGE(!hole, hole->reason);
    }
  }
}

TEST_CASE("a defence needs no answer if its mirror image has one") {
  Solver solver({.threads = 1});
  const std::optional<Proof> proof =
      zone_proof(solver, test::gomoku_after("h8 a1 i9"), Player::first, 3'000'000);
  REQUIRE(proof);
  CHECK_FALSE(check_proof(*proof));
  Proof lopsided = *proof;
  lopsided.start = test::gomoku_after("h8 a2 i9");
  CHECK(check_proof(lopsided));
}

TEST_CASE("a far move is not covered if it would make a three of the defender's own") {
  Solver solver({.threads = 1});
  std::optional<Proof> proof =
      zone_proof(solver, test::gomoku_after("f8 a1 g8 o1 h7 a15 h6"), Player::first, 1'000'000);
  REQUIRE(proof);
  CHECK_FALSE(check_proof(*proof));
  proof->start = test::gomoku_after("f8 a1 g8 l14 h7 m14 h6");
  const std::optional<Hole> hole = check_proof(*proof);
  REQUIRE(hole);
  CHECK(hole->reason.ends_with("14 is not answered"));
}

TEST_CASE("a short win is spelt out, and a long one has zones") {
  Solver solver({.threads = 1});
  const auto has_zones = [&](const std::string& moves) {
    const Proof proof = *prove_briefly(solver, test::gomoku_after(moves), Outcome::win)->proof;
    CHECK_FALSE(check_proof(proof));
    return proof.has_zones;
  };
  CHECK_FALSE(has_zones("f8 a1 g8 a3 h8 a5"));
  CHECK(has_zones("j7 i7 g7 i10 g8 g10"));
}

}  // namespace
}  // namespace gamesolve::detail
