#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gamesolve {

/// What a depth-limited search thinks of a move, for the side that makes it. It proves nothing.
struct Estimate {
  std::string move;
  std::vector<std::string> line{};  ///< the likely play, from `move` on
  int depth = 0;                    ///< in plies
  double expectation = 0.5;         ///< from 0, a sure loss, to 1, a sure win; a tie counts half
  std::optional<double> score{};    ///< the likely margin, in games scored by one
  int value = 0;                    ///< on the game's own scale; it ranks the moves of a position
  std::uint64_t nodes = 0;          ///< of the whole search
};

/// When Solver::solve gives estimates.
enum class Estimating {
  never,
  if_stopped,  ///< where a limit ends the proof; under a time limit, a quarter or a second is kept
  only,        ///< at once, unless the position is trivial; for a second if there is no limit
};

}  // namespace gamesolve
