#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"

namespace gamesolve::cli {
namespace {

Result<void> print_start(Session& session) {
  const std::vector<std::string>& operands = session.arguments.operands;
  if (operands.empty() && !session.arguments.has("game")) return usage_error("new needs a GAME");
  const auto input = load_game_or_file(session, operands.empty() ? "" : operands[0], std::nullopt);
  if (input) print_game(session, *input, session.form() == Form::json);
  return {};
}

}  // namespace

Command new_command(const Catalog& catalog) {
  return {.name = "new",
          .summary = "Print a game's starting position as a game file",
          .operands = {"GAME", "`gamesolve games` lists the games and their options.", 0, 1},
          .flags = {input_flags(catalog, false), output_flags({Form::json})},
          .examples = {"new connect4", "new connect4 --size 8x7 -o wide.game"},
          .run = print_start};
}

}  // namespace gamesolve::cli
