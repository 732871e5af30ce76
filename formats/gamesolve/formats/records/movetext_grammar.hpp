#pragma once

#include <string_view>

// The items of Portable Game Notation, and of its twins for other games.
namespace gamesolve::detail {

enum class MovetextStyle {
  chess,
  draughts,  ///< PDN 3.0: blanks inside moves, `%` comments, setup commands
  othello,   ///< the result counts discs
  plain,     ///< any game's moves with comments and variations, and no results
};

struct MovetextItem {
  enum class Kind { end, tag, number, move, glyph, comment, open, close, result, setup, fault };

  Kind kind = Kind::end;
  const char* begin = nullptr;
  std::string_view text{};   ///< without its brackets; a tag's name; the message of a fault
  std::string_view value{};  ///< of a tag, with its escapes
};

/// Gives one item after another, and goes on after a fault. Variations are not recursed into.
class MovetextScanner {
 public:
  /// Among moves alone people divide by semicolons, and what followed one must not be lost.
  MovetextScanner(std::string_view text, MovetextStyle style, bool semicolons_divide = false)
      : start_(text.data()), rest_(text), style_(style), semicolons_divide_(semicolons_divide) {}

  /// Removes the lines of words above the first tag or the first move's number. Moves, a mistyped
  /// tag or a FEN are no title, since the game would begin elsewhere without them.
  std::string_view take_title();
  MovetextItem next();

 private:
  template <class Parser>
  bool take(const Parser& parser);
  MovetextItem take_tag();
  MovetextItem take_word();

  const char* start_;
  std::string_view rest_;
  std::string_view taken_;
  MovetextStyle style_;
  bool semicolons_divide_;
};

/// Whether a line begins as a tag does: `[Name "`.
bool starts_tag(std::string_view line);

}  // namespace gamesolve::detail
