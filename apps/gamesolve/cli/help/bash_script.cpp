#include <fmt/core.h>

#include "gamesolve/cli/help/completions.hpp"
#include "gamesolve/cli/shell_word.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {
namespace {

using detail::joined;

constexpr std::string_view bash_outline = R"sh(# Completions of {program} for bash.

{function}() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}}
  local command={program} word flags='' subcommands='' words='' paths=''
  # Bash divides --flag=value into three words.
  if [[ $current == = ]]; then
    current=''
  elif [[ $previous == = ]]; then
    previous=${{COMP_WORDS[COMP_CWORD-2]}}
  fi
  local at_subcommand=yes
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case "$command $word" in
      {commands}) command+=" $word" ;;
      *) at_subcommand=''; break ;;
    esac
  done

  case $command in
{cases}  esac

  if [[ $current == -* ]]; then
    words=$flags paths=''
  elif [[ $at_subcommand ]]; then
    words+=" $subcommands"
  fi
  mapfile -t COMPREPLY < <(
    compgen -W "$words" -- "$current"
    [[ $paths ]] && compgen -A "$paths" -- "$current"
  )
  # Bash then quotes the names, and ends those of folders with a slash.
  [[ $paths ]] && compopt -o filenames 2>/dev/null
  return 0
}}

complete -F {function} {program}
)sh";

std::string assignments(const Offer& offer) {
  std::string text;
  if (!offer.words.empty()) text += " words=" + shell_word(joined(offer.words, " "));
  if (offer.files || offer.folders) text += offer.files ? " paths='file'" : " paths='directory'";
  return text;
}

std::string case_of(const Completion& completion) {
  std::vector<std::string> flags;
  std::map<std::string, std::vector<std::string>> flags_by_offer;
  for (const auto& [flag, offer] : completion.flags) {
    flags.push_back("--" + flag.name);
    if (flag.value.empty()) continue;
    std::vector<std::string>& alike = flags_by_offer[assignments(offer)];
    alike.push_back(flags.back());
    if (flag.letter != 0) alike.push_back({'-', flag.letter});
  }
  const std::vector<std::string> subcommands = completion.command->subcommand_names();

  std::string text = fmt::format("    {})\n      flags={}\n", shell_word(completion.words),
                                 shell_word(joined(flags, " ")));
  if (!subcommands.empty()) {
    text += "      subcommands=" + shell_word(joined(subcommands, " ")) + '\n';
  }
  text += "      case $previous in\n";
  for (const auto& [offer, alike] : flags_by_offer) {
    text += fmt::format("        {}){} ;;\n", joined(alike, "|"), offer);
  }
  return text + fmt::format("        *){} ;;\n      esac ;;\n", assignments(completion.operands));
}

}  // namespace

std::string bash_script(const Completions& completions) {
  std::string cases;
  for (const Completion& completion : completions) cases += case_of(completion);
  return fmt::format(fmt::runtime(bash_outline), fmt::arg("program", completions.front().words),
                     fmt::arg("function", function_name(completions.front())),
                     fmt::arg("commands", joined(quoted_commands(completions), "|")),
                     fmt::arg("cases", cases));
}

}  // namespace gamesolve::cli
