#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/printing.hpp"
#include "gamesolve/formats/text/escape.hpp"

namespace gamesolve::cli {
namespace {

Result<void> convert(Invocation& invocation) {
  const bool json_flag = invocation.form() == Form::json;
  const std::string form = invocation.arguments.text("to", json_flag ? "json" : "");
  if (form.empty()) return usage_error("convert needs --to text, --to json or --to line");
  if (json_flag && form != "json") return usage_error("--json does not go with --to " + form);
  const std::optional<Input> input = load_only_input(invocation);
  if (!input) return {};
  const std::string output = invocation.arguments.text("output");
  if (form == "line" && would_replace(output, *input)) {
    return usage_error("-o needs a file of its own: one line cannot hold all of " + input->name);
  }
  if (Result<void> safe = check_rewrite(output, *input); !safe) return safe;
  if (form == "line") {
    invocation.print_line(detail::printable(detail::write_line(*input)));
  } else {
    print_game(invocation, *input, form == "json" ? Form::json : Form::text);
  }
  return {};
}

}  // namespace

Command convert_command(const Catalog& catalog) {
  const Flag to = {"to", "FORM", "The form to write", {"text", "json", "line"}};
  return {.name = "convert",
          .summary = "Rewrite a game as text, as JSON or on one line",
          .operands = {"[FILE]", std::string(file_help), 0, 1},
          .flags = {{to}, input_flags(catalog), output_flags({Form::json})},
          .examples = {"convert opening.game --to json -o opening.json",
                       "convert --game {game} --position {position} --to text"},
          .run = convert,
          .rewrites_input = true};
}

}  // namespace gamesolve::cli
