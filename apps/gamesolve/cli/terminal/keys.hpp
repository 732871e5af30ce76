#pragma once

#include <functional>
#include <optional>

#include "gamesolve/core/grid.hpp"

namespace gamesolve::terminal {

enum class Key {
  none,  ///< nothing was pressed: time passed, the window changed, or a button was let go
  character,
  enter,
  tab,
  backspace,
  escape,
  up,
  down,
  left,
  right,
  home,
  end,
  page_up,
  page_down,
  click,
  right_click,
  other,
};

/// The bits are those that terminals send.
enum Modifier { shift = 1, alt = 2, control = 4 };

struct Input {
  Key key = Key::none;
  char character = 0;  ///< printable ASCII, under Key::character
  int modifiers = 0;
  Cell place{};  ///< in the window, for a click

  bool is(Key plain) const { return key == plain && modifiers == 0; }
  bool is(char typed, int held = 0) const {
    return key == Key::character && character == typed && modifiers == held;
  }
  bool is_click() const { return key == Key::click || key == Key::right_click; }
  bool operator==(const Input&) const = default;
};

/// Gives the next byte, or nothing if none comes soon.
using ByteSource = std::function<std::optional<int>()>;

/// Reads the key or click that begins with `first`. It knows the VT100 forms, xterm's
/// modifyOtherKeys, kitty's protocol and both mouse encodings. A sequence that it does not know is
/// read to its end and gives Key::other, so that no part of one is taken for typing.
Input decode(int first, const ByteSource& next);

/// The cell that an arrow, Home, End or a page key leads to, kept on the board. Nothing for any
/// other key.
std::optional<Cell> moved_cursor(const Input& input, Cell cursor, Size board);

}  // namespace gamesolve::terminal
