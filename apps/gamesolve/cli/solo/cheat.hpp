#pragma once

#include <string>

#include "gamesolve/cli/terminal/keys.hpp"

namespace gamesolve::cli {

/// Watches Minesweeper's keys for `x y z z y`, Shift+Enter, Enter. Tab may stand in for
/// Shift+Enter, which not every terminal can send.
class Cheat {
 public:
  /// True if the key is the Enter that ends the sequence, which must uncover nothing.
  bool swallows(const terminal::Input& input) {
    recent_ += code_of(input);
    if (recent_.size() > sequence.size()) recent_.erase(0, 1);
    if (recent_ != sequence) return false;
    on_ = true;
    return true;
  }

  bool on() const { return on_; }

 private:
  static constexpr std::string_view sequence = "xyzzy\t\n";

  static char code_of(const terminal::Input& input) {
    using terminal::Key;
    if (input.is(Key::tab) || input == terminal::Input{Key::enter, 0, terminal::shift}) return '\t';
    if (input.is(Key::enter)) return '\n';
    return input.is(Key::character) ? input.character : '\0';
  }

  std::string recent_;
  bool on_ = false;
};

}  // namespace gamesolve::cli
