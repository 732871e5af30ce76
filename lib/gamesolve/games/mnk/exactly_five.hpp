#pragma once

#include "gamesolve/core/game.hpp"

namespace gamesolve::mnk {

/// Opens gomoku under the standard rule, where a line longer than `k` does not win. The setup
/// gives `k`, and a size or a board.
Result<Record> open_standard(const Game::Info& info, const Setup& setup);

}  // namespace gamesolve::mnk
