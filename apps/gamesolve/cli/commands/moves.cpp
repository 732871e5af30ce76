#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/formats/text/json_document.hpp"

namespace gamesolve::cli {
namespace {

Result<void> list_moves(Invocation& invocation) {
  const std::optional<Input> input = load_only_input(invocation);
  if (!input) return {};
  const std::vector<std::string> moves =
      input->solo ? input->solo->legal_moves() : input->record->position.legal_moves();
  if (invocation.form() == Form::json) {
    invocation.print_line(
        detail::json_text({{"game", input->entry->info().name}, {"moves", moves}}));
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
