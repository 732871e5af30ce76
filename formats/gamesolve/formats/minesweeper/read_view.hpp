#pragma once

#include <string_view>

#include "gamesolve/core/setup.hpp"
#include "gamesolve/minesweeper/view.hpp"

namespace gamesolve::minesweeper {

/// What the player sees in a game file, or in a board on one line:
/// `read_view("?1/11", {{"mines", "1"}})`. The options win over the file's.
Result<View> read_view(std::string_view text, const Options& options = {});

}  // namespace gamesolve::minesweeper
