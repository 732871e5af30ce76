#pragma once

#include <algorithm>
#include <string>

#include "gamesolve/core/random.hpp"
#include "gamesolve/formats/gamesolve.hpp"

namespace gamesolve::test {

inline const std::vector<std::string> gomoku_rules = {"freestyle", "standard", "renju"};

inline Position gomoku_after(const std::string& moves, const std::string& rule = "freestyle",
                             const std::string& size = "15x15") {
  return read_position("gomoku", moves, {{"rule", {rule}}, {"size", {size}}})->position;
}

/// Random moves after which nobody has a four, until so many cells are taken or there is none.
inline Position without_fours(Position position, int stones, Random& random) {
  const auto ends = [](const Successor& next) { return next.position.ending().has_value(); };
  const auto is_quiet = [&](const Successor& next) {
    if (ends(next)) return false;
    // Of two replies, one leaves the point of a four open.
    const std::vector<Successor> replies = next.position.successors();
    return std::ranges::none_of(
        std::array{replies.front(), replies.back()}, [&](const auto& reply) {
          return ends(reply) || std::ranges::any_of(reply.position.successors(), ends);
        });
  };
  for (; stones > 0; --stones) {
    std::vector<Successor> moves = position.successors();
    random.shuffle(moves);
    const auto quiet = std::ranges::find_if(moves, is_quiet);
    if (quiet == moves.end()) break;
    position = quiet->position;
  }
  return position;
}

}  // namespace gamesolve::test
