#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gamesolve/core/result.hpp"
#include "gamesolve/games/chess/board.hpp"

// The names of squares, pieces and moves.
namespace gamesolve::chess {

/// Of a square on the real board: `e4`.
std::string square_name(Square square);
std::optional<Square> square_named(std::string_view name);

/// The capital letter.
char letter_of(Piece piece);
std::optional<Piece> piece_lettered(char capital);

/// Standard algebraic notation: `Nbd7`, `exd8=Q+`, `O-O#`.
std::string san(const Board& board, Move move);

/// The legal move that a text names, in SAN, UCI or long algebraic notation. It forgives a missing
/// or needless `x`, `+`, `#` or `=`, marks such as `!?`, zeros in castling, figurines, `S` for a
/// knight, and any letter case; `bxc3` is a bishop's move only if it is no pawn's.
Result<Move> find_move(const Board& board, std::string_view text);

}  // namespace gamesolve::chess
