#pragma once

#include <string_view>

#include "gamesolve/formats/game_file/saved_game.hpp"

// What must hold for any input at all. Each throws if it does not.
namespace gamesolve::fuzz {

void require(bool holds, std::string_view promise, std::string_view evidence = {});

/// It has no control character but tabs and line ends.
void check_printable(std::string_view output);
/// Each line is JSON.
void check_json_lines(std::string_view output);

/// It has a reason, and any place is inside the decoded `input`. Always false, for "not taken".
bool check_error(const Error& error, std::string_view input);

/// It can be shown, and reads back the same from its text, its JSON and its line.
void check_game(const detail::SavedGame& game);
/// One or the other.
bool check_reading(const Result<detail::SavedGame>& game, std::string_view input);

}  // namespace gamesolve::fuzz
