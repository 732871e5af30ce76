#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/printing.hpp"
#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/reports/results.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

Result<void> show(Invocation& invocation) {
  const std::optional<Input> input = load_only_input(invocation);
  if (!input) return {};
  if (invocation.form() == Form::json) {
    print_game(invocation, *input, Form::json);
    return {};
  }
  if (input->solo) {
    invocation.print_line(input->solo->show(invocation.report_form()));
    return {};
  }
  const Position& position = input->record->position;
  const std::string status = describe_status(position);
  if (invocation.form() == Form::svg) {
    invocation.print(draw_svg(position.picture(), {}, status));
  } else {
    invocation.print(draw_text(position.picture(), {}, invocation.colour()) + '\n' + status +
                     ".\n");
  }
  return {};
}

}  // namespace

Command show_command(const Catalog& catalog) {
  return {.name = "show",
          .summary = "Draw a position for people",
          .operands = {"[FILE]", std::string(file_help), 0, 1},
          .flags = {input_flags(catalog), output_flags({Form::json, Form::svg})},
          .examples = {"show opening.game",
                       "show --game {game} --position {position} --svg -o board.svg"},
          .run = show};
}

}  // namespace gamesolve::cli
