#include "gamesolve/games/kalah/evaluation.hpp"

#include "gamesolve/core/embedded.hpp"
#include "gamesolve/games/kalah/network.hpp"
#include "gamesolve/learning/weights.hpp"
#include "gamesolve/search/hints.hpp"

namespace gamesolve::kalah {
namespace {

SmallRow as_seen(LargeRow row) {
  SmallRow seen;
  for (int pit = 0; pit < max_pits; ++pit) {
    seen = seen + SmallRow::only(pit, std::min(row[pit], seen_counts - 1));
  }
  return seen;
}

}  // namespace

GAMESOLVE_EMBEDDED(kalah_weights)

int guess_margin(const Variant& variant, SmallRow own, SmallRow other) {
  const auto& network = detail::weights_in<Network>(kalah_weights());
  return static_cast<int>(evaluation_scale * network.evaluate(features_of(variant, own, other)));
}

int guess_margin(const Variant& variant, LargeRow own, LargeRow other) {
  return guess_margin(variant, as_seen(own), as_seen(other));
}

}  // namespace gamesolve::kalah
