#include "gamesolve/cli/help/completions.hpp"

#include "gamesolve/cli/shell_word.hpp"
#include "gamesolve/core/ascii.hpp"

namespace gamesolve::cli {
namespace {

Offer offer_for(std::string_view placeholders, std::vector<std::string> words,
                const Catalog& catalog) {
  const auto has = [&](std::string_view name) {
    return placeholders.find(name) != std::string::npos;
  };
  if (has("GAME")) {
    for (const CatalogEntry* entry : catalog.entries()) words.push_back(entry->info().name);
  }
  return {std::move(words), has("FILE") || has("BOOK") || has("PROOF"), has("FOLDER")};
}

Completion completion_of(const CommandPath& path, const Catalog& catalog) {
  Command taken = {.flags = path.command->flags};
  Offer operands = offer_for(path.command->operands.usage, path.command->operands.choices, catalog);
  if (const Command* usual = path.command->subcommand(path.command->default_subcommand)) {
    taken.flags.push_back(usual->all_flags());
    operands.files = offer_for(usual->operands.usage, {}, catalog).files;
  }
  taken.flags.push_back({{.name = "help", .help = "Show this help"}});

  Completion completion{path.command, path.words, {}, operands};
  for (const Flag& flag : taken.all_flags()) {
    const auto& words = flag.choices.empty() ? flag.suggestions : flag.choices;
    completion.flags.emplace_back(flag, offer_for(flag.value, words, catalog));
  }
  return completion;
}

}  // namespace

Completions completions_of(const Command& program, const Catalog& catalog) {
  Completions completions;
  for (const CommandPath& path : all_commands(program)) {
    completions.push_back(completion_of(path, catalog));
  }
  return completions;
}

std::string function_name(const Completion& completion) {
  std::string name = '_' + completion.words;
  for (char& c : name) {
    if (!detail::is_letter(c) && !detail::is_digit(c)) c = '_';
  }
  return name;
}

std::vector<std::string> quoted_commands(const Completions& completions) {
  std::vector<std::string> quoted;
  for (std::size_t i = 1; i < completions.size(); ++i) {
    quoted.push_back(shell_word(completions[i].words));
  }
  return quoted;
}

}  // namespace gamesolve::cli
