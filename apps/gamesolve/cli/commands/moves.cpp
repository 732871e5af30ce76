#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"

namespace gamesolve::cli {
namespace {

Result<void> list_moves(Invocation& invocation) {
  const std::optional<Input> input = load_only_input(invocation);
  if (!input) return {};
  const std::vector<std::string> moves =
      input->solo ? input->solo->legal_moves() : input->record->position.legal_moves();
  if (invocation.form() == Form::json) {
    std::string text;
    detail::JsonWriter json(text);
    json.begin_object().field("game", input->entry->info().name).field("moves", moves).end_object();
    invocation.print_line(text);
    return {};
  }
  for (const std::string& move : moves) invocation.print_line(move);
  return {};
}

}  // namespace

Command moves_command(const Catalog& catalog) {
  return {.name = "moves",
          .summary = "List the legal moves, one a line",
          .operands = {"[FILE]", std::string(file_help), 0, 1},
          .flags = {input_flags(catalog), output_flags({Form::json})},
          .examples = {"moves opening.game", "moves --game {game} --position {position}"},
          .run = list_moves};
}

}  // namespace gamesolve::cli
