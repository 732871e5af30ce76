#include "gamesolve/cli/help.hpp"

#include <algorithm>
#include <utility>

#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {
namespace {

constexpr std::size_t page_width = 80;

/// A term, and beside it its meaning wrapped to the page.
std::string item(const std::string& term, const std::string& meaning, std::size_t indent = 24) {
  std::string text;
  std::string line = "  " + term;
  bool full = line.size() + 2 > indent;
  for (const std::string_view word : detail::parse_words(meaning)) {
    if (std::exchange(full, false) || line.size() + 1 + word.size() > page_width) {
      text += std::exchange(line, "") + '\n';
    }
    line.resize(std::max(line.size() + 1, indent), ' ');
    line += word;
  }
  return text + line + '\n';
}

std::string flags_text(const Flags& flags) {
  std::vector<std::string> groups;
  for (const Flag& flag : flags) {
    if (std::ranges::find(groups, flag.group) == groups.end()) groups.push_back(flag.group);
  }
  std::string text;
  for (const std::string& group : groups) {
    text += '\n' + (group.empty() ? "Options" : group) + ":\n";
    for (const Flag& flag : flags) {
      if (flag.group != group) continue;
      text += item(synopsis(flag), flag.help + (flag.required ? " (required)" : ""));
    }
  }
  return text;
}

}  // namespace

std::string synopsis(const Flag& flag) {
  const std::string value = flag.choices.empty() ? flag.value : detail::joined(flag.choices, "|");
  return (flag.letter != 0 ? std::string{'-', flag.letter} + ", --" : "--") + flag.name +
         (value.empty() ? "" : ' ' + value);
}

std::string help_text(const Command& command, const std::string& path) {
  const bool has_commands = !command.subcommands.empty();
  std::string text = command.summary + "\n\nUsage: " + path + (has_commands ? " COMMAND" : "");
  text +=
      " [OPTIONS]" + (command.operands.usage.empty() ? "" : ' ' + command.operands.usage) + '\n';
  if (!command.operands.help.empty()) text += '\n' + item("", command.operands.help, 4);
  if (has_commands) text += "\nCommands:\n";
  for (const Command& each : command.subcommands) text += item(each.name, each.summary, 14);
  text += flags_text(command.all_flags());

  std::vector<std::string> examples = command.examples;
  for (const Command& each : command.subcommands) {
    if (command.examples.empty() && !each.examples.empty()) examples.push_back(each.examples[0]);
  }
  if (!examples.empty()) text += "\nExamples:\n";
  const std::string program = "  " + path.substr(0, path.find(' ')) + ' ';
  for (const std::string& example : examples) text.append(program).append(example) += '\n';
  if (has_commands) text += "\n`" + path + " COMMAND --help` tells more about a command.\n";
  return text;
}

}  // namespace gamesolve::cli
