#include "gamesolve/search/guide/trials.hpp"

#include <doctest/doctest.h>

using namespace gamesolve;
using namespace gamesolve::detail::guide;

namespace {

/// One question, which costs each way a given number of nodes.
struct PricedTree final : Tree {
  std::array<std::uint64_t, Trials::ways> nodes{};

  Scoring scoring() const override { return Scoring::outcome; }
  Duties duties() const override { return {.order = true, .proof_numbers = true}; }
  std::vector<Word> start() const override { return std::vector<Word>(move_words + 2); }
  void play_all(Input /*input*/, Branches& /*moves*/) const override {}
  void play_one(Input /*input*/, Random& /*random*/, Branches& /*moves*/) const override {}
  bool expand(Input /*input*/, Score /*target*/, Branches& /*moves*/) const override {
    return true;
  }
  Search alpha_beta() const override {
    return [this](const Question& /*question*/, const Order& order, std::uint64_t budget) {
      const auto plain = order.by_history ? Trials::history : Trials::listed;
      return std::min(nodes[order.network ? Trials::network : plain], budget);
    };
  }
  Search proof_numbers() const override {
    return [this](const Question& /*question*/, const Order& /*order*/, std::uint64_t budget) {
      return std::min(nodes[Trials::proof_numbers], budget);
    };
  }
};

struct Contest {
  PricedTree tree;
  ProofWalks walks{tree, {Features(std::vector<Features::Part>(move_words + 2))}};
  Trials trials{tree, false};

  void round(const std::array<std::uint64_t, Trials::ways>& nodes) {
    tree.nodes = nodes;
    trials.begin_round();
    trials.run(walks, std::array{Question{tree.start()}}, 20'000, [](auto) { return false; });
  }
};

}  // namespace

TEST_CASE_FIXTURE(Contest, "an order takes over while it pays, and is dropped when it does not") {
  round({400, 300, 100, 400});
  CHECK(trials.best() == Trials::network);
  CHECK(trials.order_for(Trials::network, walks).by_history);
  CHECK(trials.pays_well());
  CHECK(!trials.favours_proof_numbers());
  for (int i = 0; i < 3; ++i) round({400, 100, 500, 400});
  CHECK(trials.best() == Trials::history);
  for (int i = 0; i < 12; ++i) round({400, 395, 390, 400});
  CHECK(trials.best() == Trials::listed);
  CHECK(!trials.pays_well());
}

TEST_CASE_FIXTURE(Contest, "proof numbers are chosen where they beat every order") {
  round({400, 300, 200, 50});
  CHECK(trials.favours_proof_numbers());
}
