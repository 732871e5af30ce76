#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "gamesolve/formats/notation.hpp"

// Files that hold a bare FEN or one record, in chess's Portable Game Notation or in its twin for
// draughts.
namespace gamesolve::detail {

struct PgnDialect {
  std::string game;
  /// Whether a line is a bare FEN. `named` tells that the user asked for this game.
  std::function<bool(std::string_view line, bool named)> is_fen;
  std::function<Result<void>(const Token& fen, Setup&)> read_fen;
  /// Whether a record that nobody named is this game's, by its tags and its first move, if any.
  std::function<bool(const Options& tags, std::string_view first_move)> owns_record;
  /// Refuses a record of some variant.
  std::function<Result<void>(const Options& tags)> check_tags;
};

/// Gives a notation its `recognises_file`, `read_file` and `split_moves`.
Notation with_pgn_files(Notation notation, const PgnDialect& dialect);

/// Reads a one-line position that is a list of moves.
Result<void> read_pgn_line(const Token& line, Setup& setup);
/// In such a line the label follows `;`, or is a number at the end.
LabelledLine split_pgn_line(std::string_view line);

/// Whether a FEN must carry the turn counter, which other programs do not read.
bool counter_can_matter(const Position& position);

}  // namespace gamesolve::detail
