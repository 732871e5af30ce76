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

/// game_flags(), `--position`, `--record`, `--ply` and `--encoding`.
Flags input_flags(const Catalog& catalog, Games games = Games::all);

struct Input : detail::SavedGame {
  std::string path;  ///< empty if the game was not in a file
  std::string name;
  std::string text;  ///< of this record alone
  int first_line = 1;
  int number = 1;               ///< of the record in its file
  bool in_collection = false;   ///< the file has other records
  bool is_cut_short = false;    ///< by `--ply`
  bool is_one_of_many = false;  ///< and the command goes through them all

  Source source() const { return {name, text, first_line}; }
  /// A JSON object with `record` and `tags` before its members, unless the game is alone in its
  /// file and has no tags.
  std::string with_record(std::string_view object) const;
  /// `games.pgn, record 2 (Ann - Ben)`, or the file's name alone. Safe for a terminal.
  std::string heading() const;
};

// Each of these gives nothing after reporting an error.

/// Reads a file or, with no `path`, the position that the flags give. A file of several games needs
/// `--record`.
std::optional<Input> load_input(Invocation& invocation, const std::optional<std::string>& path);
/// The same for the command's only operand, if there is one.
std::optional<Input> load_only_input(Invocation& invocation);
/// The position that the flags give, in a game that may be named without `--game`.
std::optional<Input> load_game(Invocation& invocation, const std::string& name);
/// For an operand `GAME|FILE`.
std::optional<Input> load_game_or_file(Invocation& invocation);

using InputUser = std::function<Result<void>(const Input&)>;

/// Calls `use` for each valid record of a file, and reports the errors that it returns. A usage
/// error ends the file.
void for_each_record(Invocation& invocation, const std::optional<std::string>& path,
                     const InputUser& use);
/// The same for every operand.
void for_each_input(Invocation& invocation, const InputUser& use);

/// A usage error if one of these flags, each for one position, is given for several.
Result<void> refuse_for_many(const Arguments& arguments, const Input& input,
                             const std::vector<std::string>& flags);

bool would_replace(const std::string& written, const Input& input);

/// A usage error if writing the game to `written` would lose some of what its own file holds.
/// `keeps_annotations` tells that its tags and notes are written too.
Result<void> check_rewrite(const std::string& written, const Input& input,
                           bool keeps_annotations = false);

/// Whether a word is `-` or the name of a file that exists.
bool names_a_file(const std::string& word);

/// An error if the game is for one player.
Result<Record> two_player_record(const Input& input);

}  // namespace gamesolve::cli
