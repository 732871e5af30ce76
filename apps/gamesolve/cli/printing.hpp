#pragma once

#include <optional>
#include <string>

#include "gamesolve/cli/invocation.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/search/solver.hpp"

// What several commands print.
namespace gamesolve::cli {

/// Prints the game file, or under Form::json its JSON form.
void print_game(Invocation& invocation, const detail::SavedGame& game, Form form);

/// A solution in the invocation's form: a JSON object, a CSV row, a picture or an explanation.
/// `mate` is the length of the mate that was asked for.
std::string solution_text(const Invocation& invocation, const Position& position,
                          const Solution& solution, const Query& query,
                          std::optional<int> mate = {});

}  // namespace gamesolve::cli
