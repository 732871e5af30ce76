#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/formats/notation.hpp"

// Forsyth-Edwards Notation and its extension, EPD.
namespace gamesolve::chess {

/// An EPD operation: `bm Qh5 Qf3;`. Operands have lost their quotes.
struct Operation {
  std::string name;
  std::vector<std::string> operands;

  bool operator==(const Operation&) const = default;
};

/// The option that an operation gives: `hmvc` and `fmvn` are EPD's, and two more are our own.
std::optional<std::string_view> option_set_by(std::string_view operation);

/// Whether the first word is meant as a FEN board, right or wrong.
bool starts_with_board(std::string_view line);

/// Any fields after the board may be left off the end. It forgives dots for empty squares, `white`
/// and `black`, a typographic dash, underscores for blanks, and UCI's `moves` after the fields.
/// Operations other than `hmvc`, `fmvn`, `draws` and `plies_left` are checked and dropped. Options
/// that `setup` already holds are kept.
Result<void> read_fen(const Token& line, Setup& setup);

/// Divides the fields from the operations, or whatever other label follows them.
LabelledLine split_fen(std::string_view line);

/// The last semicolon may be missing.
Result<std::vector<Operation>> read_operations(std::string_view text, Place start = {1, 1});

/// Six fields. Where a position has been repeated, they are an earlier one's, and `moves` follow.
std::string write_fen(const Position& position);

}  // namespace gamesolve::chess
