#pragma once

#include <string>
#include <vector>

#include "gamesolve/cli/command.hpp"
#include "gamesolve/formats/catalog.hpp"

namespace gamesolve::cli {

/// What a shell offers for one word.
struct Offer {
  std::vector<std::string> words;
  bool files = false;
  bool folders = false;
};

/// What may follow a command. One with subcommands also takes what its default one does.
struct Completion {
  const Command* command;
  std::string words;  ///< as in CommandPath
  std::vector<std::pair<Flag, Offer>> flags;
  Offer operands;
};

/// The program's comes first.
using Completions = std::vector<Completion>;

Completions completions_of(const Command& program, const Catalog& catalog);

// Each of these is defined in the file of its name.
std::string bash_script(const Completions& completions);
std::string zsh_script(const Completions& completions);
std::string fish_script(const Completions& completions);

/// The name of a shell function: `_gamesolve_book_build`.
std::string function_name(const Completion& completion);

/// Every command below the program as it is typed, quoted for a shell.
std::vector<std::string> quoted_commands(const Completions& completions);

}  // namespace gamesolve::cli
