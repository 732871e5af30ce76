#include "gamesolve/platform/terminal_guard.hpp"

#include <termios.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

namespace gamesolve::platform {
namespace {

constexpr std::array caught = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGALRM,
                               SIGUSR1, SIGUSR2, SIGPIPE, SIGXCPU, SIGABRT,
                               SIGSEGV, SIGBUS,  SIGFPE,  SIGILL,  SIGTSTP};

// A handler can reach only globals.
termios found_modes;
std::array<char, 512> farewell;
std::atomic<std::size_t> farewell_size = 0;
std::atomic<bool> asked_to_suspend = false;
std::array<struct sigaction, caught.size()> earlier_actions;

void on_signal(int number) {
  if (number == SIGTSTP) {
    asked_to_suspend = true;
    return;
  }
  [[maybe_unused]] const auto written = write(STDOUT_FILENO, farewell.data(), farewell_size);
  tcsetattr(STDIN_FILENO, TCSANOW, &found_modes);
  if (number == SIGINT) _exit(128 + SIGINT);
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

bool at_terminal() {
  return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
}

TerminalGuard::TerminalGuard() {
  tcgetattr(STDIN_FILENO, &found_modes);
  struct sigaction action {};
  action.sa_handler = on_signal;
  for (std::size_t i = 0; i < caught.size(); ++i) {
    sigaction(caught[i], nullptr, &earlier_actions[i]);
    if (earlier_actions[i].sa_handler != SIG_IGN) sigaction(caught[i], &action, nullptr);
  }
}

TerminalGuard::~TerminalGuard() {
  for (std::size_t i = 0; i < caught.size(); ++i)
    sigaction(caught[i], &earlier_actions[i], nullptr);
  farewell_size = 0;
}

void TerminalGuard::set_farewell(std::string_view bytes) const {
  farewell_size = bytes.copy(farewell.data(), farewell.size());
}

bool TerminalGuard::suspension_requested() const {
  return asked_to_suspend;
}

void TerminalGuard::suspend() const {
  struct sigaction stop {};
  struct sigaction ours {};
  stop.sa_handler = SIG_DFL;
  sigaction(SIGTSTP, &stop, &ours);
  // Ctrl-Z stops the whole job, as the terminal would have; a signal stops only its target.
  kill(asked_to_suspend.exchange(false) ? getpid() : 0, SIGTSTP);
  sigaction(SIGTSTP, &ours, nullptr);
}

}  // namespace gamesolve::platform
