#include "gamesolve/core/embedded.hpp"
#include "gamesolve/games/connect4/standard_hints.hpp"
#include "gamesolve/learning/weights.hpp"

namespace gamesolve::connect4 {

GAMESOLVE_EMBEDDED(connect4_order_bin)
GAMESOLVE_EMBEDDED(connect4_7x6_book)

const Network& trained_network() {
  return detail::weights_in<Network>(connect4_order_bin());
}

std::span<const std::byte> StandardRules::built_in_book() {
  return connect4_7x6_book();
}

GAMESOLVE_EMBEDDED(connect4_evaluation_bin)

const Evaluation& trained_evaluation() {
  static const Evaluation& evaluation = detail::weights_in<Evaluation>(connect4_evaluation_bin());
  return evaluation;
}

}  // namespace gamesolve::connect4
