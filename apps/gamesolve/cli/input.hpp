#pragma once

#include <functional>
#include <optional>
#include <string>

#include "gamesolve/cli/game_flags.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"

// Where a command's games come from: files, standard input, or --game with --position.
namespace gamesolve::cli {

inline constexpr std::string_view file_help =
    "A game file, its JSON form or a game's own kind of record; - is standard input. --game with "
    "--position may stand in its place.";

Flag encoding_flag();

/// Empty without that flag.
Result<std::string> read_encoding(const Arguments& arguments);

/// game_flags(), `--position` and `--encoding`.
Flags input_flags(const Catalog& catalog, Games games = Games::all);

struct Input : detail::SavedGame {
  std::string path;  ///< empty if the game was not in a file
  std::string name;
  std::string text;

  Source source() const { return {name, text}; }
};

// Each of these gives nothing after reporting an error.

/// Reads a file or, with no `path`, the position that the flags give.
std::optional<Input> load_input(Invocation& invocation, const std::optional<std::string>& path);
/// The same for the command's only operand, if there is one.
std::optional<Input> load_only_input(Invocation& invocation);
/// The position that the flags give, in a game that may be named without `--game`.
std::optional<Input> load_game(Invocation& invocation, const std::string& name);
/// For an operand `GAME|FILE`.
std::optional<Input> load_game_or_file(Invocation& invocation);

/// Calls `use` for each operand that is valid, and reports the errors that it returns.
void for_each_input(Invocation& invocation, const std::function<Result<void>(const Input&)>& use);

bool would_replace(const std::string& written, const Input& input);

/// A usage error if writing the game to `written` would lose some of what its own file holds.
Result<void> check_rewrite(const std::string& written, const Input& input);

/// Whether a word is `-` or the name of a file that exists.
bool names_a_file(const std::string& word);

/// An error if the game is for one player.
Result<Record> two_player_record(const Input& input);

}  // namespace gamesolve::cli
