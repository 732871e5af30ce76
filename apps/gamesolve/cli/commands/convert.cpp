#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/printing.hpp"

namespace gamesolve::cli {
namespace {

Result<void> convert(Invocation& invocation) {
  const bool json_flag = invocation.form() == Form::json;
  const std::string form = invocation.arguments.text("to", json_flag ? "json" : "");
  if (form.empty())
    return usage_error(
        "convert needs --to text, --to json, --to line or a notation such as --to pgn");
  if (json_flag && form != "json") return usage_error("--json does not go with --to " + form);
  for_each_input(invocation,
                 [&](const Input& input) { return print_game_as(invocation, form, input, input); });
  return {};
}

}  // namespace

Command convert_command(const Catalog& catalog) {
  return {.name = "convert",
          .summary = "Rewrite a game as text, as JSON, on one line or in its own notation",
          .operands = {"[FILE]", std::string(file_help), 0, 1},
          .flags = {{to_flag(catalog)}, input_flags(catalog), output_flags({Form::json})},
          .examples = {"convert opening.game --to json -o opening.json",
                       "convert --game {game} --position {position} --to text"},
          .run = convert,
          .rewrites_input = true};
}

}  // namespace gamesolve::cli
