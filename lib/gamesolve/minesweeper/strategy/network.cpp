#include "gamesolve/minesweeper/strategy/network.hpp"

#include "gamesolve/core/embedded.hpp"
#include "gamesolve/learning/weights.hpp"

namespace gamesolve::minesweeper::detail {

GAMESOLVE_EMBEDDED(minesweeper_judgement_bin)

const Judgement& Judgement::built_in() {
  return gamesolve::detail::weights_in<Judgement>(minesweeper_judgement_bin());
}

}  // namespace gamesolve::minesweeper::detail
