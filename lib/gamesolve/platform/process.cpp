#include "gamesolve/platform/process.hpp"

#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "gamesolve/platform/os.hpp"
#include "gamesolve/platform/terminal_guard.hpp"

namespace gamesolve::platform {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<bool> interrupt_seen{false};
std::atomic<bool> interrupt_was_key{false};
std::atomic<Clock::time_point> first_interrupt;
std::atomic<int> terminating_signal{0};

void on_interrupt(int /*signal*/) {
  const Clock::time_point now = Clock::now();
  // One Ctrl-C may arrive twice, from the terminal and from a parent that passes it on.
  if (!interrupt_seen) first_interrupt = now;
  if (interrupt_seen.exchange(true) && now - first_interrupt.load() > std::chrono::seconds(1)) {
    os::die_of_interrupt(false);
    std::_Exit(interrupted_exit_code);
  }
}

// Schedulers repeat the signal, which must not cut a save short.
void on_termination(int signal) {
  if (!interrupt_seen) first_interrupt = Clock::now();
  terminating_signal = signal;
  interrupt_seen = true;
}

}  // namespace

void handle_signals() {
  os::handle_interrupts(on_interrupt);
}

void handle_termination() {
  os::handle_termination(on_termination);
}

std::atomic<bool>& interrupted() {
  return interrupt_seen;
}

void interrupt_by_key() {
  interrupt_was_key = true;
  interrupt_seen = true;
}

void die_if_interrupted() {
  if (!interrupt_seen) return;
  std::fflush(nullptr);
  if (terminating_signal != 0) os::die_of(terminating_signal);
  os::die_of_interrupt(interrupt_was_key);
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

bool at_terminal() {
  return os::is_terminal(os::standard_input) && os::is_terminal(os::standard_output);
}

Size terminal_size() {
  for (const int descriptor : {os::standard_output, os::standard_error}) {
    if (const std::optional<Size> size = os::terminal_size(descriptor)) return *size;
  }
  return {80, 24};
}

}  // namespace gamesolve::platform
