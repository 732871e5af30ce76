#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <type_traits>

#include "gamesolve/core/random.hpp"
#include "gamesolve/core/score.hpp"

namespace gamesolve::detail {

/// Tells moves apart as far as their type allows.
template <class Move>
std::uint64_t word_of(const Move& move) {
  std::uint64_t word = 0;
  if constexpr (std::has_unique_object_representations_v<Move>) {
    std::memcpy(&word, &move, std::min(sizeof move, sizeof word));
  } else if constexpr (requires { move.from + move.to; }) {
    word = static_cast<std::uint64_t>(move.from) << 32 | move.to;
  }
  return word;
}

/// The history and killer heuristics: moves that cut off elsewhere are likely to do so here.
class MoveHistory {
 public:
  static constexpr int most_plies = 128;
  static constexpr int codes = 8192;

  /// Two moves may share a code.
  template <class Move>
  static int code_of(const Move& move, Player side) {
    return static_cast<int>(scramble(2 * word_of(move) + static_cast<int>(side)) % codes);
  }

  /// From -512 to 1536.
  int bonus(int code, int ply) const {
    return scores_[code] / 32 + (killers_[ply][0] == code   ? 1024
                                 : killers_[ply][1] == code ? 768
                                                            : 0);
  }

  void reward(int code, int ply, int depth) {
    update(code, depth, 1);
    if (killers_[ply][0] != code) killers_[ply] = {code, killers_[ply][0]};
  }
  void penalize(int code, int depth) { update(code, depth, -1); }

 private:
  static constexpr int highest = 16384;

  void update(int code, int depth, int sign) {
    const int change = std::min(32 * depth * depth, highest / 8);
    scores_[code] += static_cast<std::int16_t>(sign * change - scores_[code] * change / highest);
  }

  std::array<std::int16_t, codes> scores_{};
  std::array<std::array<int, 2>, most_plies> killers_{};
};

}  // namespace gamesolve::detail
