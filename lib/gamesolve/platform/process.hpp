#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "gamesolve/core/grid.hpp"

namespace gamesolve::platform {

/// What a shell reports for a process that Ctrl-C ended.
inline constexpr int interrupted_exit_code = 130;

/// From now on Ctrl-C sets interrupted(), and pressed again a second later ends the process. A
/// closed pipe ends it quietly, and a file that grows past its limit is a failed write.
void handle_signals();

/// From now on SIGTERM and SIGHUP set interrupted() too, so that work can be saved first.
void handle_termination();

std::atomic<bool>& interrupted();

/// Ctrl-C was read as a key, so the terminal has sent no signal to anyone.
void interrupt_by_key();

/// Once interrupted(), ends the process by that signal. A shell stops a loop or a script only for a
/// command that ends so, and not for an exit code.
void die_if_interrupted();

/// Nothing if the variable is unset or empty.
std::optional<std::string> environment(const char* name);

/// In characters; 80x24 if there is no terminal.
Size terminal_size();

}  // namespace gamesolve::platform
