#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/reports/status.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

Result<void> check(Invocation& invocation) {
  invocation.error_members = R"({"valid":false})";
  for_each_input(invocation, [&](const Input& input) -> Result<void> {
    if (input.solo) {
      const Result<void> sound =
          input.solo->problem().check(Limits({}, {}, &platform::interrupted()));
      if (!sound) return input.solo->placed(sound.error());
      if (platform::interrupted()) return {};
    }
    if (invocation.form() == Form::json) {
      const std::string status =
          input.solo ? input.solo->status(ReportForm::json) : status_json(input.record->position);
      invocation.print_object(input.with_record(status), input.name);
      return {};
    }
    const std::string status = input.solo ? input.solo->status(ReportForm::text)
                                          : describe_status(input.record->position) + '.';
    invocation.print_line((input.path.empty() ? "" : input.heading() + ": ") + "valid " +
                          input.entry->info().name + (input.solo ? ": " : ". ") + status);
    return {};
  });
  return {};
}

}  // namespace

Command check_command(const Catalog& catalog) {
  return {.name = "check",
          .summary = "Tell whether a position is valid, whether the game is over, and who won",
          .operands = {"[FILE...]", std::string(file_help), 0, Operands::many},
          .flags = {input_flags(catalog), output_flags({Form::json})},
          .examples = {"check puzzles/*.game", "check --game {game} --position {position} --json"},
          .run = check};
}

}  // namespace gamesolve::cli
