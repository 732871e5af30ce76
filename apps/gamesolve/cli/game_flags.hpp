#pragma once

#include <string>

#include "gamesolve/cli/invocation.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"

// The flags that name a game and set its options.
namespace gamesolve::cli {

/// The games that a command works on.
enum class Games { all, for_two };

Flag flag_for(const OptionInfo& option);
/// What a flag that was given says, as a game file would.
std::string option_value(const Arguments& arguments, const Flag& flag);

/// `--game`, and a flag for each option of any of the games: `--size`, `--k`.
Flags game_flags(const Catalog& catalog, Games games = Games::all);

/// What those flags say. `game`, unless it is empty, was named in some other way.
Result<detail::Given> given_game(const Invocation& invocation, const std::string& game = {});

/// A usage error if one of the options is not the game's.
Result<void> check_option_flags(const Catalog& catalog, const CatalogEntry& entry,
                                const Options& options);

}  // namespace gamesolve::cli
