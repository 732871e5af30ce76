#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "gamesolve/core/position.hpp"

// The FEN of Portable Draughts Notation: `B:W18,K10:B12,K22`. Forgiven: the `[FEN "..."]` tag or
// quotes round it, ranges, the lists in either order, empty lists, any letter case, blanks, a comma
// or a dot at the end, and the move counters `:H0:F1`.
namespace gamesolve::checkers {

/// Whether text begins as a FEN does, rightly written or not.
bool starts_like_fen(std::string_view text);

/// The length of the FEN that `text` begins with; 0 if it begins with none.
std::size_t fen_length(std::string_view text);

/// Sets the board and the turn.
Result<void> read_fen(const Token& fen, Setup& setup);

/// White's list and then Black's, each in the order of its squares.
std::string write_fen(const Position& position);

}  // namespace gamesolve::checkers
