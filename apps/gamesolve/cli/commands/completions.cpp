#include "gamesolve/cli/help/completions.hpp"

#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/invocation.hpp"

namespace gamesolve::cli {
namespace {

Result<void> print_completions(Invocation& invocation) {
  const std::string& shell = invocation.arguments.operands.front();
  const auto write = shell == "bash" ? bash_script : shell == "zsh" ? zsh_script : fish_script;
  invocation.print(write(completions_of(invocation.program, invocation.catalog)));
  return {};
}

}  // namespace

Command completions_command(const Catalog& /*catalog*/) {
  return {
      .name = "completions",
      .summary = "Print a script that completes commands, options and games in a shell",
      .operands = {.usage = "bash|zsh|fish",
                   .help = "Source the script, or put it where the shell looks for completions.",
                   .least = 1,
                   .most = 1,
                   .choices = {"bash", "zsh", "fish"}},
      .flags = {output_flags({})},
      .examples = {"completions bash -o completions.bash"},
      .run = print_completions};
}

}  // namespace gamesolve::cli
