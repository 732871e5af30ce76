#pragma once

#include <chrono>
#include <memory>

#include "gamesolve/cli/terminal/canvas.hpp"
#include "gamesolve/cli/terminal/keys.hpp"
#include "gamesolve/platform/terminal_guard.hpp"

struct screen;

namespace gamesolve::terminal {

/// The whole window, through ncurses. However the program ends, the terminal is left as found.
class Terminal {
 public:
  /// Null if there is no terminal, or if it cannot move its cursor about.
  static std::unique_ptr<Terminal> open(bool colour);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  Size size() const;
  void show(const Canvas& canvas) const;
  /// Key::none if nothing comes in time. Ctrl-Z and Ctrl-L are dealt with here, and a terminal
  /// that has hung up gives Ctrl-C.
  Input read(std::chrono::milliseconds patience);

 private:
  Terminal() = default;

  void enter() const;

  // First, so that ncurses finds the signals taken and installs no handlers of its own for them.
  platform::TerminalGuard guard_;
  ::screen* screen_ = nullptr;
  bool entered_ = false;
  bool button_down_ = false;
  bool colour_ = false;
};

}  // namespace gamesolve::terminal
