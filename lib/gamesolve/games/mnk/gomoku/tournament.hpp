#pragma once

#include "gamesolve/core/game.hpp"

namespace gamesolve::gomoku {

/// Opens a setup whose `rule` is `standard` or `renju`, in small letters.
Result<Record> open_tournament(const Game::Info& info, const Setup& setup);

}  // namespace gamesolve::gomoku
