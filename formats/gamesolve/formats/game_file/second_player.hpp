#pragma once

#include <optional>

#include "gamesolve/core/game.hpp"

namespace gamesolve::detail {

/// For a game that X always begins: opens a board that shows O to have begun, with a
/// warning that says so. Nothing if it is no such board.
std::optional<Result<Record>> open_as_begun_by_o(const Game& game, Setup setup);

}  // namespace gamesolve::detail
