#include "gamesolve/cli/commands.hpp"

#include "gamesolve/cli/solo/extras.hpp"

namespace gamesolve::cli {

Command program_command(const Catalog& catalog, const std::string& name) {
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
  commands.push_back(engine_command(catalog));
  commands.push_back(review_command(catalog));
  commands.push_back(verify_command(catalog));
  commands.push_back(generate_command(catalog));
  commands.push_back(split_command(catalog));
  commands.push_back(merge_command(catalog));
  commands.push_back(book_command(catalog));
  commands.push_back(tables_command(catalog));
  for (const SoloExtras& extras : solo_extras()) {
    if (extras.command != nullptr && catalog.find(extras.game))
      commands.push_back(extras.command(catalog));
  }
  commands.push_back(selftest_command(catalog));
  commands.push_back(train_command(catalog));
  commands.push_back(bench_command(catalog));
  commands.push_back(games_command(catalog));
  commands.push_back(manual_command(catalog));
  commands.push_back(completions_command(catalog));
  return {
      .name = name,
      .summary = "Find the best move in a saved game, and the outcome that it forces",
      .operands = {"[ARGUMENTS]", '`' + name + " FILE` is short for `" + name + " solve FILE`."},
      .flags = {{{.name = "help", .help = "Show this help", .letter = 'h'},
                 {.name = "version", .help = "Show the version"}}},
      .examples = {"new {game} -o my.game", "my.game --time 10s",
                   "solve --game {game} --position {position} --all",
                   "batch --game {game} positions.txt --json", "play {game}"},
      .subcommands = std::move(commands),
      .default_subcommand = "solve"};
}

}  // namespace gamesolve::cli
