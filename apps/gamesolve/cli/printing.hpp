#pragma once

#include <optional>
#include <string>

#include "gamesolve/cli/input.hpp"
#include "gamesolve/search/solver.hpp"

// What several commands print.
namespace gamesolve::cli {

/// Prints the game file, or under Form::json its JSON form.
void print_game(Invocation& invocation, const detail::SavedGame& game, Form form);

/// `--to`, with the common forms and each notation that a game of the catalog can be written in.
Flag to_flag(const Catalog& catalog);

/// Prints a game in the form that `--to` names. `origin` is what it was read as.
Result<void> print_game_as(Invocation& invocation, const std::string& form,
                           const detail::SavedGame& game, const Input& origin);

/// A solution in the invocation's form: a JSON object, a CSV row, a picture or an explanation.
/// `mate` is the length of the mate that was asked for.
std::string solution_text(const Invocation& invocation, const Position& position,
                          const Solution& solution, const Query& query,
                          std::optional<int> mate = {});

}  // namespace gamesolve::cli
