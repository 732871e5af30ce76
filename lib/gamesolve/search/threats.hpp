#pragma once

#include <cstdint>

namespace gamesolve {

/// The moves that the side seeking a win may make, in a game that has a threat-space search.
enum class Threats : std::uint8_t {
  any,
  threes,  ///< fours, and moves that threaten to win by fours (VCT)
  fours,   ///< fours alone (VCF)
};

}  // namespace gamesolve
