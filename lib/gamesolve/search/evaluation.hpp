#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "gamesolve/core/random.hpp"
#include "gamesolve/search/estimate_hints.hpp"
#include "gamesolve/search/guide/input.hpp"
#include "gamesolve/search/guide/network.hpp"
#include "gamesolve/search/hints.hpp"

// The values of the depth-limited search. Under Scoring::margin they count 1/evaluation_scale of a
// point. Otherwise an evaluation lies within +-10000, and a known win beyond `decisive`.
namespace gamesolve::detail {

inline constexpr int unbounded = (max_score + 1) * evaluation_scale;
inline constexpr int decisive = 15000;

template <class R>
constexpr bool is_decisive(int value) {
  return scoring_of<R> != Scoring::margin && (value > decisive || value < -decisive);
}

/// The value of a score that is known so many plies below the root.
template <class R>
int value_of_score(Score score, int ply) {
  constexpr int slowest_win = 20000;
  const int sign = static_cast<int>(outcome_of(score));
  if constexpr (scoring_of<R> == Scoring::margin) return score * evaluation_scale;
  if constexpr (scoring_of<R> == Scoring::speed) return score + sign * slowest_win;
  return sign * (std::max(sign * score, slowest_win) - ply);
}

template <class R>
std::uint64_t hash_of(const R& rules, const StateOf<R>& state) {
  const auto key = rules.key(state);
  std::array<std::uint64_t, (sizeof key + 7) / 8> words{};
  std::memcpy(words.data(), &key, sizeof key);
  std::uint64_t hash = 0;
  for (const std::uint64_t word : words) hash = scramble(hash ^ word);
  return hash;
}

template <class R>
int odds_unit(const R& rules, const StateOf<R>& state) {
  if constexpr (HasOddsUnit<R>) {
    return std::max<int>(rules.odds_unit(state), 1);
  } else {
    return scoring_of<R> == Scoring::margin ? 2 * evaluation_scale : 100;
  }
}

/// The mean result of random games, seeded by the state so that a search repeats.
template <class R>
[[gnu::noinline]] int playout_value(const R& rules, const StateOf<R>& start) {
  constexpr int playouts = 12;
  constexpr int longest = 300;
  constexpr int sure_win = 200;
  Random random(hash_of(rules, start));
  int sum = 0;
  for (int game = 0; game < playouts; ++game) {
    StateOf<R> state = start;
    std::optional<Score> over;
    for (int ply = 0; ply < longest && !over; ++ply) {
      const MoveList<R> moves = hinted::legal_moves(rules, state);
      state = rules.play(state, moves[random.below(moves.size())]);
      over = rules.result(state);
    }
    const Score score =
        rules.turn(state) == rules.turn(start) ? over.value_or(0) : -over.value_or(0);
    sum += scoring_of<R> == Scoring::margin ? score * evaluation_scale
                                            : sure_win * static_cast<int>(outcome_of(score));
  }
  return sum / playouts;
}

template <class R>
int learned_value(const R& rules, const StateOf<R>& state, guide::Reader& reader) {
  constexpr bool by_margin = scoring_of<R> == Scoring::margin;
  constexpr float highest = by_margin ? max_score * evaluation_scale : 10000;
  const int unit = by_margin ? reader.scale() * evaluation_scale : odds_unit(rules, state);
  const float value = reader.value(guide::input_of(rules, state, 1, reader.detail()).data());
  return static_cast<int>(std::clamp(value * static_cast<float>(unit), -highest, highest));
}

/// By the game's hint, or else by a guide's network, or else by playouts.
template <class R>
int static_value(const R& rules, const StateOf<R>& state,
                 [[maybe_unused]] guide::Reader* reader = nullptr) {
  if constexpr (HasEvaluate<R>) {
    return rules.evaluate(state);
  } else {
    return reader != nullptr ? learned_value(rules, state, *reader) : playout_value(rules, state);
  }
}

}  // namespace gamesolve::detail
