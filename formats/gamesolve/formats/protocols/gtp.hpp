#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/position.hpp"

// The Go Text Protocol, version 2: its commands, responses, colours and scores.
namespace gamesolve::gtp {

struct Command {
  std::string id;  ///< digits, or empty
  std::string name;
  std::vector<std::string> arguments;
};

/// Nothing for a line that is blank or a comment.
std::optional<Command> read_command(std::string_view line);

/// With the empty line that ends it, and no other.
std::string write_response(std::string_view id, const Result<std::string>& result);

/// Black moves first, unless the game's own names for its sides say otherwise.
std::optional<Player> read_colour(std::string_view word, const GameInfo& info);

/// `B+12`, `W+` in a game that has no margin, or `0`. Nothing while the game goes on.
std::optional<std::string> write_score(const Position& position);

}  // namespace gamesolve::gtp
