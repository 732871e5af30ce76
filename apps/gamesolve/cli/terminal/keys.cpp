#include "gamesolve/cli/terminal/keys.hpp"

#include <algorithm>
#include <array>

#include "gamesolve/core/ascii.hpp"

// The key tables of ncurses hold only fixed strings. These protocols put numbers for any key and
// any modifiers into a sequence, so they are decoded here.
namespace gamesolve::terminal {
namespace {

constexpr int escape_byte = 27;

Input from_code(int code, int modifiers) {
  // kitty numbers the keypad's keys in a row: first those that type, then those that move.
  constexpr int first_keypad_code = 57399;
  constexpr std::string_view keypad_text = "0123456789./*-+\r=,";
  constexpr std::array keypad_moves = {Key::left,    Key::right,     Key::up,   Key::down,
                                       Key::page_up, Key::page_down, Key::home, Key::end};
  if (const int index = code - first_keypad_code; index >= 0) {
    const auto move = index - std::ssize(keypad_text);
    if (move < 0) return from_code(keypad_text[index], modifiers);
    if (move < std::ssize(keypad_moves)) return {keypad_moves[move], 0, modifiers};
  }
  if (code == '\r' || code == '\n') return {Key::enter, 0, modifiers};
  if (code == '\t') return {Key::tab, 0, modifiers};
  if (code == '\b' || code == 127) return {Key::backspace, 0, modifiers};
  if (code == escape_byte) return {Key::escape, 0, modifiers};
  if (code >= 1 && code <= 26) {
    return {Key::character, static_cast<char>('a' + code - 1), modifiers | control};
  }
  if (code < ' ' || code > '~') return {Key::other};
  const char typed = static_cast<char>(code);
  if (modifiers == shift && code != ' ') return {Key::character, detail::to_upper(typed)};
  return {Key::character, typed, modifiers};
}

Input from_letter(int letter, int modifiers) {
  switch (letter) {
    case 'A':
      return {Key::up, 0, modifiers};
    case 'B':
      return {Key::down, 0, modifiers};
    case 'C':
      return {Key::right, 0, modifiers};
    case 'D':
      return {Key::left, 0, modifiers};
    case 'H':
      return {Key::home, 0, modifiers};
    case 'F':
      return {Key::end, 0, modifiers};
    default:
      return {Key::other};
  }
}

Input from_number(int number, int modifiers) {
  constexpr std::array keys = {Key::other,   Key::home,      Key::other, Key::other, Key::end,
                               Key::page_up, Key::page_down, Key::home,  Key::end};
  return {number < std::ssize(keys) ? keys[number] : Key::other, 0, modifiers};
}

Input from_mouse(int button, int x, int y) {
  constexpr int modifier_bits = 4 | 8 | 16;
  constexpr int released = 3;
  constexpr int dragged = 32;
  const Cell place{Row{y - 1}, Column{x - 1}};
  const int which = button & ~modifier_bits;
  if (which == released || (which & dragged) != 0) return {};
  if (which == 2) return {Key::right_click, 0, 0, place};
  return which <= 1 ? Input{Key::click, 0, 0, place} : Input{Key::other};
}

/// What follows `ESC [`: numbers divided by `;`, then one final byte. In kitty's protocol the
/// first may be `code:shifted:base`, where the base is the key in that place on a US keyboard.
Input control_sequence(const ByteSource& next) {
  std::array<int, 3> numbers{};
  std::size_t index = 0;
  int part = 0;
  int base = 0;
  bool mouse = false;
  int byte = next().value_or(0);
  // The Linux console sends F1 to F5 as `ESC [ [` and a letter.
  if (byte == '[' && next()) return {Key::other};
  for (; byte >= ' ' && byte < '@'; byte = next().value_or(0)) {
    mouse = mouse || byte == '<';
    if (byte == ':') ++part;
    if (byte == ';') {
      ++index;
      part = 0;
    }
    if (!detail::is_digit(static_cast<char>(byte)) || index >= numbers.size()) continue;
    const auto extend = [&](int& number) {
      number = std::min(number * 10 + (byte - '0'), 9'999'999);
    };
    if (part == 0) extend(numbers[index]);
    if (part == 2 && index == 0) extend(base);
  }
  if (mouse) return byte == 'M' ? from_mouse(numbers[0], numbers[1], numbers[2]) : Input{};
  if (byte == 'M') {
    for (int& number : numbers) number = next().value_or(' ') - ' ';
    return from_mouse(numbers[0], numbers[1], numbers[2]);
  }
  constexpr int lock_bits = 64 | 128;
  const int modifiers = std::max(numbers[1] - 1, 0) & ~lock_bits;
  if (byte == 'u') {
    const Input input = from_code(numbers[0], modifiers);
    return input.key == Key::other && base != 0 ? from_code(base, modifiers) : input;
  }
  if (byte != '~') return from_letter(byte, modifiers);
  return numbers[0] == escape_byte ? from_code(numbers[2], modifiers)
                                   : from_number(numbers[0], modifiers);
}

}  // namespace

Input decode(int first, const ByteSource& next) {
  if (first != escape_byte) return from_code(first, 0);
  std::optional<int> second = next();
  // Some terminals send Alt with a special key as one more ESC.
  const bool doubled = second == escape_byte;
  if (doubled) second = next();
  if (!second || second == escape_byte) return {Key::escape};
  Input input;
  if (second == '[') {
    input = control_sequence(next);
  } else if (second == 'O') {
    const int letter = next().value_or(0);
    input = letter == 'M' ? Input{Key::enter} : from_letter(letter, 0);
  } else {
    return from_code(*second, alt);
  }
  if (doubled) input.modifiers |= alt;
  return input;
}

std::optional<Cell> moved_cursor(const Input& input, Cell cursor, Size board) {
  constexpr int page = 10;
  const auto by = [&](int down, int right) {
    return Cell{Row{std::clamp(cursor.row.index + down, 0, board.rows - 1)},
                Column{std::clamp(cursor.column.index + right, 0, board.columns - 1)}};
  };
  if (board.cells() == 0) return std::nullopt;
  switch (input.key) {
    case Key::up:
      return by(-1, 0);
    case Key::down:
      return by(1, 0);
    case Key::left:
      return by(0, -1);
    case Key::right:
      return by(0, 1);
    case Key::home:
      return by(0, -board.columns);
    case Key::end:
      return by(0, board.columns);
    case Key::page_up:
      return by(-page, 0);
    case Key::page_down:
      return by(page, 0);
    default:
      return std::nullopt;
  }
}

}  // namespace gamesolve::terminal
