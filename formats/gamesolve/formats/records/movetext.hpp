#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/game.hpp"
#include "gamesolve/formats/records/annotations.hpp"
#include "gamesolve/formats/records/movetext_grammar.hpp"

// Tags, moves, comments and variations, from and to text. What a move is, is left to the game.
namespace gamesolve::detail {

inline constexpr std::size_t max_tags = 1000;

struct Movetext {
  struct SetupCommand {
    std::size_t ply;
    Token command;
  };

  std::vector<Token> moves;  ///< the main line
  Annotations annotations;
  std::vector<std::string> titles;
  std::optional<Token> fen;  ///< which is not kept as a tag
  std::vector<SetupCommand> setups;
};

/// Divides a word into the moves that are run together in it.
using WordSplitter = std::function<Result<std::vector<Token>>(const Token&)>;

/// Reads one game. After a failure, `game` holds what came before it.
Result<void> read_movetext(std::string_view text, MovetextStyle style, Movetext& game,
                           const WordSplitter& split = {});
/// The same for moves and notes alone, which commas and semicolons may divide too.
Result<Movetext> read_annotated_moves(const Token& text, MovetextStyle style,
                                      const WordSplitter& split = {});
/// Where the second game begins, or the length of the text.
std::size_t first_game_length(std::string_view text, MovetextStyle style);

std::string unescaped(std::string_view value);
/// `[Name "value"]`, with a line end.
std::string write_tag(const Tag& tag);
/// The moves and their notes on one line, without numbers.
std::string write_annotated_moves(const std::vector<Token>& moves, const Annotations& annotations);
/// With move numbers, in lines of at most 79 characters unless a comment is longer. `first_ply`
/// counts from 0 for the first player's first move.
std::string write_movetext(const std::vector<std::string>& moves, const Annotations& annotations,
                           int first_ply, std::string_view result);

}  // namespace gamesolve::detail
