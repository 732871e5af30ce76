#pragma once

#include <string_view>
#include <vector>

#include "gamesolve/core/setup.hpp"

// The frame of Portable Game Notation, which draughts shares. What a move is, is left to the game.
namespace gamesolve::detail {

struct PgnGame {
  Options tags;              ///< by their names in small letters
  std::vector<Token> moves;  ///< the words of the main line, without marks such as `!?`
};

/// Reads one game. It skips a title, move numbers, comments (`{}`, `;`, and lines
/// that start with `%` or `#`), variations, annotations and the result. After a failure, `game`
/// holds what came before it.
Result<void> read_pgn(std::string_view text, PgnGame& game);

/// The same for moves alone, which commas and semicolons may divide too.
Result<std::vector<Token>> read_pgn_moves(const Token& text);

}  // namespace gamesolve::detail
