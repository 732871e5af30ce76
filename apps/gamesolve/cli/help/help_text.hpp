#pragma once

#include <string>

#include "gamesolve/cli/command.hpp"
#include "gamesolve/formats/catalog.hpp"

namespace gamesolve::cli {

std::string help_text(const CommandPath& path, const Catalog& catalog);

/// A game's entry in the list of `games`.
std::string help_text(const CatalogEntry& game);

}  // namespace gamesolve::cli
