#include <fmt/core.h>

#include "gamesolve/cli/help/completions.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {
namespace {

using detail::joined;

constexpr std::string_view fish_outline = R"sh(# Completions of {program} for fish.

# Whether the line names this command. With a second argument, nothing may follow it yet.
function _{function}_at --argument-names wanted alone
    set -l command {program}
    for word in (commandline -opc)[2..]
        if not contains -- "$command $word" {commands}
            test -n "$alone"; and return 1
            break
        end
        set command "$command $word"
    end
    test "$command" = "$wanted"
end

complete -c {program} -f
{rules})sh";

/// Unlike other shells, fish has escapes inside single quotes.
std::string fish_word(std::string_view text) {
  std::string result = "'";
  for (const char c : text) {
    if (c == '\\' || c == '\'') result += '\\';
    result += c;
  }
  return result + '\'';
}

std::string options_for(const Offer& offer) {
  if (offer.folders) return " -f -a '(__fish_complete_directories)'";
  return (offer.files ? " -F" : " -f") +
         (offer.words.empty() ? "" : " -a " + fish_word(joined(offer.words, " ")));
}

std::string rules_of(const Completion& completion, const Completion& program) {
  const auto rule = [&](std::string_view alone, const std::string& options) {
    return fmt::format("complete -c {} -n \"_{}_at '{}'{}\"{}\n", program.words,
                       function_name(program), completion.words, alone, options);
  };
  std::string text = '\n' + rule("", options_for(completion.operands));
  for (const Command& each : completion.command->subcommands) {
    text += rule(" alone", " -a " + each.name + " -d " + fish_word(each.summary));
  }
  for (const auto& [flag, offer] : completion.flags) {
    std::string options = " -l " + flag.name;
    if (flag.letter != 0) (options += " -s ") += flag.letter;
    if (!flag.value.empty()) options += " -r" + options_for(offer);
    text += rule("", options + " -d " + fish_word(flag.help));
  }
  return text;
}

}  // namespace

std::string fish_script(const Completions& completions) {
  const Completion& program = completions.front();
  std::string rules;
  for (const Completion& completion : completions) rules += rules_of(completion, program);
  return fmt::format(fmt::runtime(fish_outline), fmt::arg("program", program.words),
                     fmt::arg("function", function_name(program)),
                     fmt::arg("commands", joined(quoted_commands(completions), " ")),
                     fmt::arg("rules", rules));
}

}  // namespace gamesolve::cli
