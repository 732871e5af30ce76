#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/result.hpp"

// Commands describe themselves as data. Parsing, help, the man page and completions all come from
// it. Where a value or an operand is called FILE, BOOK, PROOF, FOLDER or GAME, shells offer those.
// A value called TIME or SIZE is a number with a unit.
namespace gamesolve::cli {

class Invocation;

struct Flag {
  std::string name;   ///< without its dashes
  std::string value;  ///< what help calls its value, such as `N` or `FILE`; empty for a switch
  std::string help;
  std::vector<std::string> choices{};  ///< the only values allowed, if any are listed
  bool required = false;
  char letter = 0;                         ///< its short form
  std::string group{};                     ///< its heading in help
  std::vector<std::string> suggestions{};  ///< for shells to offer, where other values are allowed
  bool repeatable = false;  ///< every value counts; any other flag may be given only one
  bool written = false;     ///< it names a file that is replaced

  bool operator==(const Flag&) const = default;
};

using Flags = std::vector<Flag>;

inline constexpr std::string_view game_options_group = "Game options";

/// The words of a command line that are not flags.
struct Operands {
  static constexpr int many = 1 << 30;

  std::string usage;  ///< `FILE MOVE...`
  std::string help;
  int least = 0;
  int most = 0;
  bool may_start_with_dash = false;
  std::vector<std::string> choices{};  ///< the only words allowed, if any are listed
};

struct Command {
  std::string name;
  std::string summary;
  Operands operands{};
  std::vector<Flags> flags{};
  /// Whole command lines without the program's name. `{game}`, `{position}`, `{move}` and
  /// `{option}` are filled in from the catalog.
  std::vector<std::string> examples{};
  /// An error that is returned ends the command, and is reported; nothing is written to `-o`.
  std::function<Result<void>(Invocation&)> run{};
  /// The command itself writes the file that `-o` names.
  bool writes_own_file = false;
  /// `-o` may name the input, and the command then sees to it that nothing is lost.
  bool rewrites_input = false;
  std::vector<Command> subcommands{};
  std::string default_subcommand{};  ///< what is meant if none is named

  /// Null if there is none of that name.
  const Command* subcommand(std::string_view word) const;
  std::vector<std::string> subcommand_names() const;
  /// In order. Of two flags with one name, the first counts.
  Flags all_flags() const;
};

/// A command, and how it is typed.
struct CommandPath {
  const Command* command;
  std::string words;  ///< `gamesolve book build`
};

/// The program and every command below it, parents first.
std::vector<CommandPath> all_commands(const Command& program);

/// What was typed for a command.
struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string, std::string, std::less<>> flags;
  /// Every value of each repeatable flag.
  std::map<std::string, std::vector<std::string>, std::less<>> lists;
  /// Each TIME in seconds, and each SIZE in bytes.
  std::map<std::string, double, std::less<>> quantities;
  /// The flags that the command declares itself, though a game may have an option of that name.
  std::set<std::string, std::less<>> own_flags;

  bool has(std::string_view flag) const { return flags.contains(flag); }
  std::string text(std::string_view flag, std::string_view fallback = {}) const;
  std::optional<double> quantity(std::string_view flag) const;
  /// Read in decimal, where CLI11 would take 010 for eight. Anything but a whole number from
  /// `least` to `most` is a usage error.
  Result<long long> number(std::string_view flag, long long fallback, long long least,
                           long long most) const;
};

/// The name that a word is likely a mistyping of.
std::optional<std::string> likely_meant(std::string_view word,
                                        const std::vector<std::string>& names);

/// The command line was wrong.
inline Error usage_error(std::string message) {
  return {std::move(message), {}, Fault::usage};
}

}  // namespace gamesolve::cli
