#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/play/playable.hpp"
#include "gamesolve/cli/terminal/terminal.hpp"

namespace gamesolve::cli {

/// A game, and where it is saved. It replaces no file but the one that it was opened from, if that
/// is named and loses nothing, and those that it has made.
class Sitting {
 public:
  Sitting(const std::string& program, Playable& played, const Input& origin);

  Playable& game;

  /// Writes the game to `path`; without one, to the file last named or to a new one. Says how to
  /// resume.
  Result<std::string> save(const std::string& path = {});
  /// From now on keep_up() saves to `path`.
  Result<void> keep_in(const std::string& path);
  /// Saves the game there if it has changed.
  Result<void> keep_up();

 private:
  Result<void> claim(const std::string& path) const;
  std::string text_for(const std::string& path) const;

  const std::string& program_;
  const Input& origin_;
  std::vector<std::string> comments_;  ///< of the file that it came from
  std::vector<std::string> written_;
  std::string named_;
  std::string kept_path_;
  std::string kept_text_;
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
  /// Called after whatever may be a move, so that a kill or a closed terminal loses none.
  void keep_up() { explain(sitting_.keep_up()); }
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
