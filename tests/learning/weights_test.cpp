#include "gamesolve/learning/weights.hpp"

#include <doctest/doctest.h>

#include "gamesolve/core/embedded.hpp"
#include "gamesolve/games/checkers/evaluation.hpp"
#include "gamesolve/games/checkers/network.hpp"
#include "gamesolve/games/chess/evaluation.hpp"
#include "gamesolve/games/chess/mate_cost.hpp"
#include "gamesolve/games/connect4/evaluation.hpp"
#include "gamesolve/games/connect4/network.hpp"
#include "gamesolve/games/kalah/network.hpp"
#include "gamesolve/games/mnk/evaluation.hpp"
#include "gamesolve/games/mnk/gomoku/network.hpp"
#include "gamesolve/games/othello/network.hpp"
#include "gamesolve/minesweeper/strategy/network.hpp"

namespace gamesolve::test {

GAMESOLVE_EMBEDDED(mate_costs_bin)
GAMESOLVE_EMBEDDED(connect4_order_bin)
GAMESOLVE_EMBEDDED(gomoku_network_bin)
GAMESOLVE_EMBEDDED(renju_network_bin)
GAMESOLVE_EMBEDDED(kalah_weights)
GAMESOLVE_EMBEDDED(chess_evaluation_bin)
GAMESOLVE_EMBEDDED(checkers_evaluation_bin)
GAMESOLVE_EMBEDDED(checkers_proof_sizes_bin)
GAMESOLVE_EMBEDDED(connect4_evaluation_bin)
GAMESOLVE_EMBEDDED(mnk_evaluation_bin)
GAMESOLVE_EMBEDDED(othello_network_bin)
GAMESOLVE_EMBEDDED(minesweeper_judgement_bin)

namespace {

TEST_CASE("the built-in weights fit their networks") {
  CHECK(detail::holds_weights<chess::CostModel>(mate_costs_bin()));
  CHECK(detail::holds_weights<connect4::Network>(connect4_order_bin()));
  CHECK(detail::holds_weights<chess::Evaluation>(chess_evaluation_bin()));
  CHECK(detail::holds_weights<checkers::Evaluation>(checkers_evaluation_bin()));
  CHECK(detail::holds_weights<checkers::Network>(checkers_proof_sizes_bin()));
  CHECK(detail::holds_weights<connect4::Evaluation>(connect4_evaluation_bin()));
  CHECK(detail::holds_weights<mnk::Evaluation>(mnk_evaluation_bin()));
  CHECK(detail::holds_weights<gomoku::Network>(gomoku_network_bin()));
  CHECK(detail::holds_weights<gomoku::Network>(renju_network_bin()));
  CHECK(detail::holds_weights<kalah::Network>(kalah_weights()));
  CHECK(detail::holds_weights<othello::Network>(othello_network_bin()));
  CHECK(detail::holds_weights<minesweeper::detail::Judgement>(minesweeper_judgement_bin()));
}

struct Tiny {
  static constexpr std::string_view format = "tiny 1";
  char weight;
};

TEST_CASE("a file of another size or format is not read") {
  const auto weight_in = [](std::string_view file) {
    return detail::weights_in<Tiny>(std::as_bytes(std::span(file))).weight;
  };
  CHECK(weight_in(detail::weights_file(Tiny{'w'})) == 'w');
  for (const char* file : {"", "w", "wtiny 2", "wwtiny 1", "wtiny 10"}) CHECK(weight_in(file) == 0);
}

}  // namespace
}  // namespace gamesolve::test
