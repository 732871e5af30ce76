#include <fmt/core.h>

#include "gamesolve/cli/help/completions.hpp"
#include "gamesolve/cli/shell_word.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {
namespace {

using detail::joined;

constexpr std::string_view zsh_outline = R"sh(#compdef {program}
{functions}
# The file may be loaded from $fpath, or sourced.
if [[ $funcstack[1] == _{program} ]]; then
  {function} "$@"
else
  compdef {function} {program}
fi
)sh";

constexpr std::string_view choice_of_subcommand = R"sh(  local -a subcommands=(
    {subcommands}
  )
  if (( CURRENT == 2 )) && [[ $PREFIX != -* ]]; then
    _describe command subcommands
{files}    return 0
  elif (( CURRENT > 2 && ${{subcommands[(I)${{(b)words[2]}}:*]}} )); then
    shift words
    (( CURRENT-- ))
    {function}_$words[1]
    return
  fi
)sh";

/// Text for the brackets of an `_arguments` entry.
std::string bracketed(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '\\' || c == '[' || c == ']' || c == ':') result += '\\';
    result += c;
  }
  return result;
}

std::string action(const Offer& offer) {
  const std::string words = '(' + joined(offer.words, " ") + ')';
  if (offer.folders) return "_files -/";
  if (offer.words.empty()) return offer.files ? "_files" : " ";
  return offer.files ? "{compadd " + joined(offer.words, " ") + "; _files}" : words;
}

std::string function_of(const Completion& completion) {
  std::vector<std::string> entries;
  for (const auto& [flag, offer] : completion.flags) {
    const bool has_value = !flag.value.empty();
    const std::string rest = '[' + bracketed(flag.help) + ']' +
                             (has_value ? ':' + flag.value + ':' + action(offer) : "");
    entries.push_back(shell_word("--" + flag.name + (has_value ? "=" : "") + rest));
    if (flag.letter == 0) continue;
    entries.push_back(shell_word(std::string{'-', flag.letter} + (has_value ? "+" : "") + rest));
  }
  entries.push_back(shell_word("*:argument:" + action(completion.operands)));

  std::vector<std::string> subcommands;
  subcommands.reserve(completion.command->subcommands.size());
  for (const Command& each : completion.command->subcommands) {
    subcommands.push_back(shell_word(each.name + ':' + each.summary));
  }
  std::string text = '\n' + function_name(completion) + "() {\n";
  if (!subcommands.empty()) {
    text += fmt::format(fmt::runtime(choice_of_subcommand),
                        fmt::arg("subcommands", joined(subcommands, "\n    ")),
                        fmt::arg("files", completion.operands.files ? "    _files\n" : ""),
                        fmt::arg("function", function_name(completion)));
  }
  return text + "  _arguments \\\n    " + joined(entries, " \\\n    ") + "\n}\n";
}

}  // namespace

std::string zsh_script(const Completions& completions) {
  std::string functions;
  for (const Completion& completion : completions) functions += function_of(completion);
  return fmt::format(fmt::runtime(zsh_outline), fmt::arg("program", completions.front().words),
                     fmt::arg("function", function_name(completions.front())),
                     fmt::arg("functions", functions));
}

}  // namespace gamesolve::cli
