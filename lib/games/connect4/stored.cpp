#include <cassert>

#include "gamesolve/core/embedded.hpp"
#include "gamesolve/games/connect4/standard_hints.hpp"

namespace gamesolve::connect4 {

GAMESOLVE_EMBEDDED(connect4_order_bin)
GAMESOLVE_EMBEDDED(connect4_7x6_book)

const Network& trained_network() {
  assert(connect4_order_bin().size() == sizeof(Network));
  return *reinterpret_cast<const Network*>(connect4_order_bin().data());
}

std::span<const std::byte> StandardRules::built_in_book() {
  return connect4_7x6_book();
}

}  // namespace gamesolve::connect4
