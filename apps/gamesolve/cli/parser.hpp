#pragma once

#include <span>
#include <string>

#include "gamesolve/cli/command.hpp"

namespace gamesolve::cli {

/// Reads the words after a command's name. If they ask for help, the result has only `help`.
Result<Arguments> parse_arguments(const Command& command, std::span<const std::string> words);

}  // namespace gamesolve::cli
