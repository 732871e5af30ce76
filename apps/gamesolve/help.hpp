#pragma once

#include <string>

#include "gamesolve/cli/command.hpp"

namespace gamesolve::cli {

/// `path` is how the command is typed: `gamesolve bowling score`.
std::string help_text(const Command& command, const std::string& path);

/// `-o, --output FILE`
std::string synopsis(const Flag& flag);

}  // namespace gamesolve::cli
