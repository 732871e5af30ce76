#pragma once

#include <functional>
#include <optional>
#include <string>

#include "gamesolve/cli/session.hpp"
#include "gamesolve/formats/saved_game.hpp"

// Where a command's games come from: files, standard input, or --game with --position.
namespace gamesolve::cli {

/// A flag for each option of any game: `--size`, `--k`.
Flags option_flags(const Catalog& catalog);
/// `--game`, the options and, if wanted, `--position`.
Flags input_flags(const Catalog& catalog, bool with_position = true);

/// What `--game` (or `game`, if that is not empty) and the option flags say.
Result<detail::Given> given_game(const Session& session, const std::string& game = {});

struct Input : detail::SavedGame {
  std::string path;  ///< empty if the game was not in a file
  std::string name;
  std::string text;

  Source source() const { return {name, text}; }
};

/// Reads a file or, with no `path`, the position that the flags give. Gives nothing after
/// reporting an error. With `or_game_name`, a game's name stands for its start.
std::optional<Input> load_input(Session& session, const std::optional<std::string>& path,
                                bool or_game_name = false);
/// The same for the command's only operand.
std::optional<Input> load_only_input(Session& session, bool or_game_name = false);
/// Calls `use` for each operand that is valid, and reports the errors that it returns.
void for_each_input(Session& session, const std::function<Result<void>(const Input&)>& use);

/// An error if the game is for one player.
Result<Record> two_player_record(const Input& input);

}  // namespace gamesolve::cli
