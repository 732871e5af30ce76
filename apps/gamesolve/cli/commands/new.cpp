#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/printing.hpp"

namespace gamesolve::cli {
namespace {

Result<void> print_start(Invocation& invocation) {
  const std::vector<std::string>& operands = invocation.arguments.operands;
  if (operands.empty() && !invocation.arguments.has("game")) return usage_error("new needs a GAME");
  const auto input = load_game(invocation, operands.empty() ? "" : operands[0]);
  if (input) print_game(invocation, *input, invocation.form());
  return {};
}

}  // namespace

Command new_command(const Catalog& catalog) {
  return {.name = "new",
          .summary = "Print a game's starting position as a game file",
          .operands = {"GAME", "The `games` command lists the games and their options.", 0, 1},
          .flags = {game_flags(catalog), output_flags({Form::json})},
          .examples = {"new {game}", "new {game} {option} -o my.game"},
          .run = print_start};
}

}  // namespace gamesolve::cli
