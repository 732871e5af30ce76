#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gamesolve/core/grid.hpp"
#include "gamesolve/core/result.hpp"

namespace gamesolve {

/// A piece of text and where it was read. The place takes no part in comparisons.
struct Token {
  Token() = default;
  Token(std::string words, Place where = {}) : text(std::move(words)), place(where) {}
  Token(const char* words) : text(words) {}

  std::string text;
  Place place{};

  bool operator==(const Token& other) const { return text == other.text; }
};

/// A game's options by name: `{{"size", "6x5"}, {"k", "4"}}`.
using Options = std::map<std::string, Token, std::less<>>;

/// What a file says about a game, before anyone has checked that it is possible.
struct Setup {
  std::string game;
  /// By their names in a file: `size`, `k`, `plies-left`.
  Options options;
  /// The side to move on the board, before `moves`.
  std::optional<Token> turn;
  /// The board, top row first, in the game's own symbols. No rows means the start.
  std::vector<std::vector<Token>> rows;
  std::vector<Token> moves;
  std::vector<std::string> comments;

  const Token* option(std::string_view name) const;
  /// A whole number from `least` to `most`, or `fallback` if the option is absent.
  Result<int> number(std::string_view name, int fallback, int least, int most) const;
  /// The size of the board if there is one, else the `size` option, else `fallback`. Ragged rows,
  /// a `size` that disagrees with the board and a size outside the limits are errors.
  Result<Size> size(Size fallback, Size least, Size most) const;
  /// Where the board begins, for errors about all of it.
  Place board_place() const;
  /// Fills `rows` with one symbol for each cell.
  void draw(Size size, const std::function<char(Cell)>& symbol_at);

  bool operator==(const Setup&) const = default;
};

/// `7x6`: columns, then rows.
std::string to_string(Size size);
Result<Size> parse_size(const Token& token);

}  // namespace gamesolve
