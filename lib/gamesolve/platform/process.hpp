#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "gamesolve/core/grid.hpp"

namespace gamesolve::platform {

/// From now on Ctrl-C sets interrupted(), and pressed again a second later ends the process. A
/// closed pipe ends it quietly, and a file that grows past its limit is a failed write.
void handle_signals();

std::atomic<bool>& interrupted();

/// Nothing if the variable is unset or empty.
std::optional<std::string> environment(const char* name);

/// In characters; 80x24 if there is no terminal.
Size terminal_size();

}  // namespace gamesolve::platform
