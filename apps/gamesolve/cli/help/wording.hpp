#pragma once

#include <string>
#include <vector>

#include "gamesolve/cli/command.hpp"
#include "gamesolve/formats/catalog.hpp"

// What `--help` and the man page say alike.
namespace gamesolve::cli {

/// `gamesolve book info [OPTIONS] BOOK`
std::string synopsis(const CommandPath& path);
/// `-o, --output FILE`
std::string synopsis(const Flag& flag);
std::string meaning(const Flag& flag);

/// The flags' headings, in order of appearance.
std::vector<std::string> groups_of(const Flags& flags);

/// Whole command lines, for the catalog's first game for two.
std::vector<std::string> examples_of(const CommandPath& path, const Catalog& catalog);

struct NotationExamples {
  std::string position;
  std::string move;
};

/// The game's own, or else its start and its first move.
NotationExamples examples_of(const CatalogEntry& entry);

/// A game's notations and options, each with an example and its meaning.
std::vector<std::pair<std::string, std::string>> particulars_of(const CatalogEntry& game);

}  // namespace gamesolve::cli
