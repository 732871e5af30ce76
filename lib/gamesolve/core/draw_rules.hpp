#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gamesolve {

/// The laws by which a game that can cycle is drawn, as chess has them. The halfmove clock counts
/// the plies since the last zeroing move, one that can never be undone.
struct DrawRules {
  int claim_clock;        ///< from here on, the side to move may claim a draw
  int end_clock;          ///< here the game ends
  int claim_occurrences;  ///< of one position; at least 3
  int end_occurrences;
};

/// The options that a game with draw rules has.
inline constexpr std::array<std::string_view, 3> draw_options = {"draws", "halfmove-clock",
                                                                 "move-number"};

/// Why a game is drawn. The first two stand for the claim and for the automatic end alike.
enum class DrawRule : std::uint8_t { fifty_moves, repetition, dead_position };

/// As results give it under `reason`.
constexpr std::string_view name_of(DrawRule rule) {
  if (rule == DrawRule::dead_position) return "dead-position";
  return rule == DrawRule::fifty_moves ? "fifty-moves" : "repetition";
}

}  // namespace gamesolve
