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

/// Most of these are for some other game than the reader's, so they are only named.
std::string game_options_text(const Flags& flags) {
  constexpr std::size_t column_width = page_width / 3;
  std::string text;
  std::string line;
  for (const Flag& flag : flags) {
    if (line.size() > 2 * column_width) text += std::exchange(line, "") + '\n';
    line.resize((line.size() + column_width - 1) / column_width * column_width, ' ');
    line += "  " + synopsis(flag);
  }
  return text + line + "\n  `games GAME` explains those of one game.\n";
}

std::string flags_text(const Flags& flags) {
  std::string text;
  for (const std::string& group : groups_of(flags)) {
    text += '\n' + (group.empty() ? "Options" : group) + ":\n";
    Flags members = flags;
    std::erase_if(members, [&](const Flag& flag) { return flag.group != group; });
    if (group == game_options_group) {
      text += game_options_text(members);
    } else {
      for (const Flag& flag : members) text += item(synopsis(flag), meaning(flag));
    }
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
