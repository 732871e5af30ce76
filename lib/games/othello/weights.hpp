#pragma once

#include <array>

#include "gamesolve/games/othello/evaluation.hpp"
#include "gamesolve/games/othello/move_order.hpp"

namespace gamesolve::othello {

/// All that scripts/train/othello learns. data/othello_weights.bin is this struct, little-endian,
/// and is used where it lies, so starting costs nothing.
struct Weights {
  static constexpr std::array<char, 8> current_format = {'o', 't', 'h', 'e', 'l', 'l', 'o', 1};

  std::array<char, 8> format = current_format;
  Evaluation evaluation;
  MoveOrder move_order;
};

const Weights& built_in_weights();

}  // namespace gamesolve::othello
