#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/printing.hpp"
#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/reports/results.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

Result<void> show_input(Invocation& invocation, const Input& input) {
  if (Result<void> one = refuse_for_many(invocation.arguments, input, {"svg"}); !one) return one;
  if (invocation.form() == Form::json) return print_game_as(invocation, "json", input, input);
  if (input.is_one_of_many)
    invocation.print_line((input.number > 1 ? "\n" : "") + input.heading() + ':');
  if (input.solo) {
    invocation.print_line(input.solo->show(invocation.report_form()));
    return {};
  }
  const Position& position = input.record->position;
  const std::string status = describe_status(position);
  if (invocation.form() == Form::svg) {
    invocation.print(draw_svg(position.picture(), {}, status));
  } else {
    invocation.print(draw_text(position.picture(), {}, invocation.colour()) + '\n' + status +
                     ".\n");
  }
  return {};
}

Result<void> show(Invocation& invocation) {
  for_each_input(invocation, [&](const Input& input) { return show_input(invocation, input); });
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
