#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gamesolve/cli/invocation.hpp"
#include "gamesolve/cli/play/playable.hpp"
#include "gamesolve/cli/terminal/terminal.hpp"

namespace gamesolve::cli {

/// A game, and where it is saved.
struct Sitting {
  const std::string& program;
  Playable& game;
  const GameInfo& info;
  std::vector<std::string> comments;  ///< of the file that it came from
  std::string path;                   ///< empty until one is named or chosen

  /// Writes the game to `path`, or to a new file named after the game, and says how to resume.
  Result<std::string> save();
};

/// What the two ways of playing share.
class SittingHost : public Host {
 public:
  explicit SittingHost(Sitting& sitting) : sitting_(sitting) {}

  void enter(std::string_view line) final;

 protected:
  Playable& game() const { return sitting_.game; }
  bool leaving() const { return leaving_; }
  void leave() { leaving_ = true; }
  void save(std::string_view path);
  /// Says what went wrong, if anything did.
  void explain(const Result<void>& outcome);
  virtual void note_failure(Fault /*fault*/) {}

 private:
  Sitting& sitting_;
  bool leaving_ = false;
};

/// The board without a cursor, or the part round the cursor if it is wider than `room`.
std::string board_text(terminal::BoardLook look, bool colour, std::optional<Size> room = {});

/// Reads moves from standard input and prints what happens.
Result<void> play_in_lines(Sitting& sitting, Invocation& invocation);
/// Closes the terminal at the end, and prints the last board where it stays.
Result<void> play_full_screen(Sitting& sitting, Invocation& invocation,
                              std::unique_ptr<terminal::Terminal> terminal);

}  // namespace gamesolve::cli
