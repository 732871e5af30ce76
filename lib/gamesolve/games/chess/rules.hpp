#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/rules.hpp"
#include "gamesolve/games/chess/moves.hpp"
#include "gamesolve/games/chess/san.hpp"

namespace gamesolve::chess {

/// Chess, by the FIDE Laws.
struct Rules {
  using State = Board;
  using Move = chess::Move;
  static constexpr bool can_cycle = true;
  static constexpr DrawRules draw_rules{
      .claim_clock = 100, .end_clock = 150, .claim_occurrences = 3, .end_occurrences = 5};

  static Board start();
  static Player turn(const Board& board) { return board.turn; }
  static std::optional<Score> result(const Board& board) {
    if (has_move(board)) return std::nullopt;
    return in_check(board) ? -1 : 0;
  }
  static Moves legal_moves(const Board& board) { return chess::legal_moves(board); }
  static Board play(const Board& board, Move move) { return chess::play(board, move); }
  static bool is_zeroing(const Board& board, Move move) {
    return move.piece == Piece::pawn || board.captures(move);
  }
  static bool is_dead(const Board& board) {
    return !can_ever_mate(board, board.ours) && !can_ever_mate(board, board.theirs);
  }
  static Key key(const Board& board) { return key_of(board); }

  static std::string move_name(const Board& board, Move move) { return san(board, move); }
  static Result<Move> parse_move(const Board& board, std::string_view text) {
    return find_move(board, text);
  }

  /// Besides the board and the turn, these carry the options `castling` and `en-passant`.
  static Result<Board> read(const Setup& setup, std::vector<Error>& warnings);
  static Setup write(const Board& board);

  static Picture picture(const Board& board);
  static std::vector<Cell> move_cells(const Board& board, Move move);
};

}  // namespace gamesolve::chess
