#pragma once

#include "gamesolve/core/game.hpp"

// One search is compiled for each kind of board, each in a source file of its own.
namespace gamesolve::connect4 {

Result<Record> open_standard(const Game::Info& info, const Setup& setup);
/// Boards whose keys fit the table's one-word entries.
Result<Record> open_small(const Game::Info& info, const Setup& setup);
Result<Record> open_one_word(const Game::Info& info, const Setup& setup);
Result<Record> open_two_words(const Game::Info& info, const Setup& setup);

}  // namespace gamesolve::connect4
