#pragma once

#include <string_view>

namespace gamesolve::platform {

/// Whether both standard input and standard output are a terminal that has not hung up.
bool at_terminal();

/// While it lives, a signal that ends the process first puts the terminal back as it was found.
/// There may be one at a time.
class TerminalGuard {
 public:
  TerminalGuard();
  TerminalGuard(const TerminalGuard&) = delete;
  TerminalGuard& operator=(const TerminalGuard&) = delete;
  ~TerminalGuard();

  /// What to send to the terminal then, besides restoring its modes.
  void set_farewell(std::string_view bytes) const;
  /// Whether another process has asked this one to stop for now.
  bool suspension_requested() const;
  /// Stops until the shell continues the job. Put the terminal back first.
  void suspend() const;
};

}  // namespace gamesolve::platform
