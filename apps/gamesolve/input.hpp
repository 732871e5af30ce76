#pragma once

#include <functional>
#include <optional>
#include <string>

#include "gamesolve/cli/invocation.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"

// Where a command's games come from: files, standard input, or --game with --position.
namespace gamesolve::cli {

inline constexpr std::string_view file_help =
    "A game file, its JSON form or a game's own kind of record; - is standard input. --game with "
    "--position may stand in its place.";

/// Whether the option is a flag without a value.
bool is_switch(const OptionInfo& option);

/// A flag for each option of any game: `--size`, `--k`.
Flags option_flags(const Catalog& catalog);
/// `--game`, the options and, if wanted, `--position`.
Flags input_flags(const Catalog& catalog, bool with_position = true);

/// What `--game` (or `game`, if that is not empty) and the option flags say.
Result<detail::Given> given_game(const Invocation& invocation, const std::string& game = {});

/// A usage error if one of the options is not the game's.
Result<void> check_option_flags(const Invocation& invocation, const CatalogEntry& entry,
                                const Options& options);

struct Input : detail::SavedGame {
  std::string path;  ///< empty if the game was not in a file
  std::string name;
  std::string text;

  Source source() const { return {name, text}; }
};

/// Reads a file or, with no `path`, the position that the flags give. Gives nothing after
/// reporting an error. With `or_game_name`, a game's name stands for its start.
std::optional<Input> load_input(Invocation& invocation, const std::optional<std::string>& path,
                                bool or_game_name = false);
/// The same, where the game, if `game_name` is not empty, is known without `--game`.
std::optional<Input> load_game_or_file(Invocation& invocation, const std::string& game_name,
                                       const std::optional<std::string>& path);
/// The same for the command's only operand.
std::optional<Input> load_only_input(Invocation& invocation, bool or_game_name = false);
/// Calls `use` for each operand that is valid, and reports the errors that it returns.
void for_each_input(Invocation& invocation, const std::function<Result<void>(const Input&)>& use);

/// Whether a word is `-` or the name of a file that exists.
bool names_a_file(const std::string& word);

/// Prints the game file or its JSON form.
void print_game(Invocation& invocation, const detail::SavedGame& game, bool as_json);

/// A JSON object with `file` as its first member, unless that is empty.
std::string with_file(const std::string& object, const std::string& file);

/// An error if the game is for one player.
Result<Record> two_player_record(const Input& input);

}  // namespace gamesolve::cli
