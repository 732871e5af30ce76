#include "gamesolve/cli/help/help_text.hpp"

#include <algorithm>
#include <utility>

#include "gamesolve/cli/help/wording.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {
namespace {

constexpr std::size_t page_width = 80;

/// A term, and beside it its meaning wrapped to the page.
std::string item(const std::string& term, const std::string& meaning, std::size_t indent = 24) {
  std::string text;
  std::string line = term.empty() ? "" : "  " + term;
  bool full = !term.empty() && line.size() + 2 > indent;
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
  std::string text;
  for (const std::string& group : groups_of(flags)) {
    text += '\n' + (group.empty() ? "Options" : group) + ":\n";
    // Most of the games' options are for some other game than the reader's.
    std::vector<std::string> only_named;
    for (const Flag& flag : flags) {
      if (flag.group != group) continue;
      if (group == game_options_group) {
        only_named.push_back("--" + flag.name);
      } else {
        text += item(synopsis(flag), meaning(flag));
      }
    }
    if (only_named.empty()) continue;
    text += item("", detail::joined(only_named, ", ") + ". The `games` command explains them.", 2);
  }
  return text;
}

std::string examples_text(const CommandPath& path, const Catalog& catalog) {
  std::vector<std::string> lines = examples_of(path, catalog);
  for (const Command& each : path.command->subcommands) {
    if (!path.command->examples.empty() || each.examples.empty()) continue;
    lines.push_back(examples_of({&each, path.words}, catalog).front());
  }
  return lines.empty() ? "" : "\nExamples:\n  " + detail::joined(lines, "\n  ") + '\n';
}

}  // namespace

std::string help_text(const CommandPath& path, const Catalog& catalog) {
  const Command& command = *path.command;
  const bool has_commands = !command.subcommands.empty();
  std::string text = command.summary + "\n\nUsage: " + synopsis(path) + '\n';
  if (!command.operands.help.empty()) text += '\n' + item("", command.operands.help, 4);
  if (has_commands) text += "\nCommands:\n";
  for (const Command& each : command.subcommands) text += item(each.name, each.summary, 15);
  text += flags_text(command.all_flags()) + examples_text(path, catalog);
  if (has_commands) text += "\n`" + path.words + " COMMAND --help` tells more about a command.\n";
  return text;
}

std::string help_text(const CatalogEntry& game) {
  std::string text = game.info().name + ": " + game.info().summary + '\n';
  for (const auto& [term, explanation] : particulars_of(game)) text += item(term, explanation);
  return text;
}

}  // namespace gamesolve::cli
