#include "gamesolve/cli/commands.hpp"

namespace gamesolve::cli {

Command program_command(const Catalog& catalog) {
  std::vector<Command> commands;
  commands.push_back(solve_command(catalog));
  commands.push_back(batch_command(catalog));
  commands.push_back(new_command(catalog));
  commands.push_back(show_command(catalog));
  commands.push_back(moves_command(catalog));
  commands.push_back(apply_command(catalog));
  commands.push_back(check_command(catalog));
  commands.push_back(convert_command(catalog));
  commands.push_back(perft_command(catalog));
  commands.push_back(play_command(catalog));
  commands.push_back(review_command(catalog));
  commands.push_back(verify_command(catalog));
  commands.push_back(generate_command(catalog));
  commands.push_back(split_command(catalog));
  commands.push_back(merge_command(catalog));
  commands.push_back(book_command(catalog));
  commands.push_back(tables_command(catalog));
  if (catalog.find("minesweeper")) commands.push_back(simulate_command(catalog));
  if (catalog.find("bowling")) commands.push_back(bowling_command(catalog));
  commands.push_back(games_command(catalog));
  return {.name = "gamesolve",
          .summary = "Finds the best move in a saved game, and the outcome that it forces",
          .operands = {"[ARGUMENTS]", "`gamesolve FILE` is short for `gamesolve solve FILE`."},
          .flags = {{{.name = "help", .help = "Show this help", .letter = 'h'},
                     {.name = "version", .help = "Show the version"}}},
          .examples = {"samples/connect4/win-in-3-plies.game",
                       "solve --game connect4 --position 4453 --all",
                       "batch --game connect4 positions.txt --json", "new connect4 -o my.game"},
          .subcommands = std::move(commands)};
}

}  // namespace gamesolve::cli
