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

}  // namespace gamesolve::connect4
