#pragma once

#include <cstdint>
#include <memory>

#include "gamesolve/analysis/play/choice.hpp"
#include "gamesolve/cli/play/playable.hpp"
#include "gamesolve/cli/search_flags.hpp"
#include "gamesolve/core/game.hpp"

namespace gamesolve::cli {

struct DuelOptions {
  /// Whether a person plays the first side, and the second.
  std::array<bool, 2> human = {true, false};
  play::Strength strength = play::Strength::perfect;
  std::uint64_t seed = 0;
};

/// Any game for two players.
std::unique_ptr<Playable> playable_duel(const Record& record, const DuelOptions& options,
                                        const Search& search);

}  // namespace gamesolve::cli
