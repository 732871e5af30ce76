#include "gamesolve/cli/help/wording.hpp"

#include <algorithm>

#include "gamesolve/cli/shell_word.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {
namespace {

/// `--size 7x6`
std::string example_of(const OptionInfo& option) {
  return "--" + option.name + (option.is_switch ? "" : ' ' + shell_word(option.example));
}

std::map<std::string_view, std::string> example_words(const Catalog& catalog) {
  const std::vector<const CatalogEntry*> entries = catalog.entries();
  const auto found = std::ranges::find_if(entries, [](auto* entry) { return !entry->solo; });
  if (found == entries.end()) {
    return {{"{game}", "GAME"}, {"{position}", "LINE"}, {"{move}", "MOVE"}, {"{option}", ""}};
  }
  const GameInfo& info = (*found)->info();
  const NotationExamples examples = examples_of(**found);
  return {{"{game}", shell_word(info.name)},
          {"{position}", shell_word(examples.position)},
          {"{move}", shell_word(examples.move)},
          {"{option}", info.options.empty() ? "" : example_of(info.options.front())}};
}

}  // namespace

std::string synopsis(const CommandPath& path) {
  const Command& command = *path.command;
  return path.words + (command.subcommands.empty() ? "" : " COMMAND") + " [OPTIONS]" +
         (command.operands.usage.empty() ? "" : ' ' + command.operands.usage);
}

std::string synopsis(const Flag& flag) {
  const std::string value = flag.choices.empty() ? flag.value : detail::joined(flag.choices, "|");
  return (flag.letter != 0 ? std::string{'-', flag.letter} + ", --" : "--") + flag.name +
         (value.empty() ? "" : ' ' + value);
}

std::string meaning(const Flag& flag) {
  return flag.help + (flag.required ? " (required)" : "");
}

std::vector<std::string> groups_of(const Flags& flags) {
  std::vector<std::string> groups;
  for (const Flag& flag : flags) {
    if (std::ranges::find(groups, flag.group) == groups.end()) groups.push_back(flag.group);
  }
  return groups;
}

std::vector<std::string> examples_of(const CommandPath& path, const Catalog& catalog) {
  const auto fillings = example_words(catalog);
  std::vector<std::string> lines;
  for (const std::string& example : path.command->examples) {
    std::string& line = lines.emplace_back(path.words.substr(0, path.words.find(' ')));
    for (const std::string_view word : detail::parse_words(example)) {
      const std::string_view filled = fillings.contains(word) ? fillings.at(word) : word;
      if (!filled.empty()) (line += ' ') += filled;
    }
  }
  return lines;
}

NotationExamples examples_of(const CatalogEntry& entry) {
  NotationExamples examples{entry.notation.line_example, entry.notation.move_example};
  if (!entry.game || (!examples.position.empty() && !examples.move.empty())) return examples;
  const Result<Position> start = entry.game->start();
  if (!start) return examples;
  if (examples.position.empty()) examples.position = detail::write_line(*start, entry.notation);
  const std::vector<std::string> moves = start->legal_moves();
  if (examples.move.empty() && !moves.empty()) examples.move = moves.front();
  return examples;
}

std::vector<std::pair<std::string, std::string>> particulars_of(const CatalogEntry& game) {
  const NotationExamples examples = examples_of(game);
  std::vector<std::pair<std::string, std::string>> items = {{"a position", examples.position},
                                                            {"a move", examples.move}};
  std::erase_if(items, [](const auto& item) { return item.second.empty(); });
  for (const OptionInfo& option : game.info().options) {
    items.emplace_back(example_of(option), option.help);
  }
  return items;
}

}  // namespace gamesolve::cli
