#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/reports/results.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

Result<void> show(Session& session) {
  const std::optional<Input> input = load_only_input(session);
  if (!input) return {};
  if (input->solo) {
    session.print_line(input->solo->show(session.report_form()));
    return {};
  }
  const Position& position = input->record->position;
  const std::string status = describe_status(position);
  if (session.form() == Form::json) {
    session.print_line(write_json(position.setup(), position.info()));
  } else if (session.form() == Form::svg) {
    session.print(draw_svg(position.picture(), {}, status));
  } else {
    session.print(draw_text(position.picture(), {}, session.colour()) + '\n' + status + ".\n");
  }
  return {};
}

}  // namespace

Command show_command(const Catalog& catalog) {
  return {.name = "show",
          .summary = "Draw a position for people",
          .operands = {"[FILE]", std::string(file_help), 0, 1},
          .flags = {input_flags(catalog), output_flags({Form::json, Form::svg})},
          .examples = {"show opening.game", "show --game connect4 --position 3344 --svg -o b.svg"},
          .run = show};
}

}  // namespace gamesolve::cli
