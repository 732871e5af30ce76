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

/// A game for one player, each of which has a screen of its own. `seed` deals the board if the
/// setup has neither one nor a seed of its own.
Result<std::unique_ptr<Playable>> playable_solo(const std::string& game, const Setup& setup,
                                                std::uint64_t seed, const Search& search);

// Each of these is defined in the file of its name, and is called by playable_solo().
Result<std::unique_ptr<Playable>> playable_minesweeper(const Setup& setup, std::uint64_t seed,
                                                       const Search& search);
Result<std::unique_ptr<Playable>> playable_minefield(Setup setup, std::uint64_t seed);

}  // namespace gamesolve::cli
