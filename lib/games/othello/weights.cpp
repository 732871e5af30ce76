#include "gamesolve/games/othello/weights.hpp"

#include "gamesolve/core/embedded.hpp"

namespace gamesolve::othello {

GAMESOLVE_EMBEDDED(othello_weights_bin)

const Weights& built_in_weights() {
  const auto* weights = reinterpret_cast<const Weights*>(othello_weights_bin().data());
  if (othello_weights_bin().size() == sizeof(Weights) &&
      weights->format == Weights::current_format) {
    return *weights;
  }
  // While the layout is being changed, the solver is slow but right, and can train new weights.
  static Weights untrained{.format = {}};
  return untrained;
}

}  // namespace gamesolve::othello
