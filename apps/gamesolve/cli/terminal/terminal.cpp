#include "gamesolve/cli/terminal/terminal.hpp"

#include <clocale>
#include <cstdio>

#define NCURSES_NOMACROS
#include <curses.h>

namespace gamesolve::terminal {
namespace {

// Asks for mouse buttons in the SGR encoding, and for modified keys such as Shift+Enter in both
// xterm's way and kitty's, there with each key's place on a US keyboard. Terminals ignore what they
// do not know.
constexpr const char* modes_on = "\x1b[?1000h\x1b[?1006h\x1b[>4;1m\x1b[>5u";
constexpr const char* modes_off = "\x1b[<u\x1b[>4;0m\x1b[?1006l\x1b[?1000l";

/// How long the rest of a sequence may take before its ESC counts as the Escape key.
constexpr int sequence_milliseconds = 50;

void send(const char* bytes) {
  std::fputs(bytes, stdout);
  std::fflush(stdout);
}

/// Empty if the terminal lacks it.
std::string capability(const char* name) {
  const char* bytes = tigetstr(name);
  const std::string text = bytes != nullptr ? bytes : "";
  return text.substr(0, text.find("$<"));
}

std::optional<int> next_byte(int milliseconds) {
  wtimeout(stdscr, milliseconds);
  const int byte = wgetch(stdscr);
  return byte == ERR || byte == KEY_RESIZE ? std::nullopt : std::optional(byte);
}

int palette_index(Colour colour) {
  return static_cast<int>(colour) < COLORS ? static_cast<int>(colour) : -1;
}

}  // namespace

std::unique_ptr<Terminal> Terminal::open(bool colour) {
  if (!platform::at_terminal()) return nullptr;
  std::setlocale(LC_CTYPE, "");
  std::unique_ptr<Terminal> terminal(new Terminal);
  terminal->screen_ = newterm(nullptr, stdout, stdin);
  if (terminal->screen_ == nullptr || capability("cup").empty()) return nullptr;

  // kitty keeps its modes for each screen, so they go off before the alternate screen does.
  terminal->guard_.set_farewell(modes_off + capability("sgr0") + capability("cnorm") +
                                capability("rmcup"));
  terminal->colour_ = colour && has_colors() && start_color() == OK && use_default_colors() == OK;
  raw();
  noecho();
  nonl();
  curs_set(0);
  terminal->enter();
  terminal->entered_ = true;
  return terminal;
}

Terminal::~Terminal() {
  if (screen_ == nullptr) return;
  // If a click ended the game, the shell must not be the one to read its release.
  if (button_down_) read(std::chrono::milliseconds(250));
  if (entered_) send(modes_off);
  endwin();
  delscreen(screen_);
}

void Terminal::enter() const {
  wrefresh(stdscr);
  send(modes_on);
}

Size Terminal::size() const {
  return {getmaxx(stdscr), getmaxy(stdscr)};
}

void Terminal::show(const Canvas& canvas) const {
  werase(stdscr);
  for (int row = 0; row < canvas.size().rows; ++row) {
    wmove(stdscr, row, 0);
    for (const auto& [text, style] : canvas.runs(Row{row})) {
      const int pair =
          colour_ ? alloc_pair(palette_index(style.ink), palette_index(style.paper)) : 0;
      wattr_set(stdscr, (style.bold ? A_BOLD : A_NORMAL) | (style.reverse ? A_REVERSE : A_NORMAL),
                static_cast<short>(std::max(pair, 0)), nullptr);
      waddstr(stdscr, text.c_str());
    }
  }
  wrefresh(stdscr);
}

Input Terminal::read(std::chrono::milliseconds patience) {
  const std::optional<int> first = next_byte(static_cast<int>(patience.count()));
  if (!first && !platform::at_terminal()) return {Key::character, 'c', control};
  const Input input =
      first ? decode(*first, [] { return next_byte(sequence_milliseconds); }) : Input{};
  if (first) button_down_ = input.is_click();
  if (input.is('l', control)) clearok(curscr, true);
  if (input.is('z', control) || guard_.suspension_requested()) {
    send(modes_off);
    endwin();
    guard_.suspend();
    enter();
  }
  const bool dealt_with = input.is('l', control) || input.is('z', control);
  return dealt_with ? Input{Key::other} : input;
}

}  // namespace gamesolve::terminal
