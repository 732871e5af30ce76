#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/result.hpp"

// Commands describe themselves as data. Parsing, help and completions all come from it.
namespace gamesolve::cli {

class Session;

struct Flag {
  std::string name;   ///< without its dashes
  std::string value;  ///< what help calls its value, such as `N` or `FILE`; empty for a switch
  std::string help;
  std::vector<std::string> choices{};  ///< the only values allowed, if any are listed
  bool required = false;
  char letter = 0;      ///< its short form
  std::string group{};  ///< its heading in help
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
};

struct Command {
  std::string name;
  std::string summary;
  Operands operands{};
  std::vector<Flags> flags{};
  /// Whole command lines without the program's name.
  std::vector<std::string> examples{};
  /// An error that is returned ends the command, and is reported; nothing is written to `-o`.
  std::function<Result<void>(Session&)> run{};
  std::vector<Command> subcommands{};

  /// In order. Of two flags with one name, the first counts.
  Flags all_flags() const;
};

/// What was typed for a command.
struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string, std::string, std::less<>> flags;
  /// The flags that the command declares itself, though a game may have an option of that name.
  std::set<std::string, std::less<>> own_flags;

  bool has(std::string_view flag) const { return flags.contains(flag); }
  std::string text(std::string_view flag, std::string_view fallback = {}) const;
  /// Anything but a whole number from `least` to `most` is a usage error.
  Result<long long> number(std::string_view flag, long long fallback, long long least,
                           long long most) const;
};

/// The command line was wrong.
inline Error usage_error(std::string message) {
  return {std::move(message), {}, Fault::usage};
}

}  // namespace gamesolve::cli
