#include "gamesolve/games/chess/short_mates.hpp"

#include <array>

#include "gamesolve/games/chess/moves.hpp"

namespace gamesolve::chess {
namespace {

/// Whether a move that obeys all rules but the safety of our king is a legal mate.
[[gnu::noinline]] bool mates(const Board& board, Move move) {
  const Board after = play(board, move);
  return in_check(after) && !has_move(after) && !in_check(passed(after));
}

/// Finds a mate among few moves: it must give check, and close every square round their king that
/// is open now or that the moving piece alone guards.
class MateFinder {
 public:
  explicit MateFinder(const Board& board)
      : board_(board),
        king_(board.their_king),
        occupied_(board.occupied() ^ bit(king_)),
        zone_(king_attacks(king_) & ~board.theirs) {
    guard(attacks_up(board.pawns & board.ours));
    guard(king_attacks(board.our_king));
    for (const Square from : Squares{board.knights & board.ours}) guard(knight_attacks(from));
    const Bitboard sliders = (board.diagonal | board.straight) & board.ours;
    for (const Square from : Squares{sliders}) {
      Bitboard attacks = (board.diagonal & bit(from)) != 0 ? bishop_attacks(from, occupied_) : 0;
      if ((board.straight & bit(from)) != 0) attacks |= rook_attacks(from, occupied_);
      slides_[from] = attacks;
      slid_over_ |= attacks;
      guard(attacks);
    }
    diagonal_checks_ = bishop_attacks(king_, occupied_);
    straight_checks_ = rook_attacks(king_, occupied_);
    if (((diagonal_checks_ | straight_checks_) & slid_over_ & board.ours) != 0) {
      discoverers_ = lines_to(board, king_, board.ours).blockers & board.ours;
    }
  }

  std::optional<Move> find() {
    if (by_sliders() || by_knights() || by_pawns() || by_king()) return found_;
    return std::nullopt;
  }

 private:
  void guard(Bitboard attacks) {
    guarded_twice_ |= guarded_ & attacks;
    guarded_ |= attacks;
  }

  /// The squares that the piece on `from` must guard from its new place. Those in line with `from`
  /// are let off if a slider of ours looks at it, since leaving may open that line.
  Bitboard duties(Square from, Bitboard attacks) const {
    const Bitboard open = zone_ & (~guarded_ | (attacks & ~guarded_twice_));
    if ((slid_over_ & bit(from)) == 0) return open;
    return open & ~(geometry.bishop[from] | geometry.rook[from]);
  }

  Bitboard checking(Square from, Bitboard targets, Bitboard checks) const {
    return targets & ~board_.ours & ((discoverers_ & bit(from)) != 0 ? ~Bitboard{0} : checks);
  }

  bool attempt_any(Move move) {
    found_ = move;
    return mates(board_, move);
  }

  /// For a move of one piece. Most checks fail because the piece is simply taken: by a man who is
  /// not in line with his king, so not pinned, and with no second check uncovered.
  bool attempt(Move move) {
    const Bitboard in_line = geometry.bishop[king_] | geometry.rook[king_] | bit(king_);
    if ((discoverers_ & bit(move.from)) == 0 &&
        (their_attackers(board_, move.to, board_.occupied() ^ bit(move.from)) & ~in_line) != 0) {
      return false;
    }
    return attempt_any(move);
  }

  bool by_sliders() {
    for (const Square from : Squares{(board_.diagonal | board_.straight) & board_.ours}) {
      const Bitboard diagonal = -(board_.diagonal >> from & 1);
      const Bitboard straight = -(board_.straight >> from & 1);
      const Bitboard checks = (diagonal & diagonal_checks_) | (straight & straight_checks_);
      const Bitboard needed = duties(from, slides_[from]);
      for (const Square to : Squares{checking(from, slides_[from], checks)}) {
        const Bitboard reach = (diagonal & geometry.bishop[to]) | (straight & geometry.rook[to]);
        if ((needed & ~reach) == 0 && attempt(Move::of(board_.piece_at(from), from, to))) {
          return true;
        }
      }
    }
    return false;
  }

  bool by_leaper(Piece piece, Square from, const Geometry::BySquare<Bitboard>& leaps,
                 Bitboard checks) {
    for (const Square to : Squares{checking(from, leaps[from], checks)}) {
      if ((duties(from, leaps[from]) & ~leaps[to]) == 0 && attempt(Move::of(piece, from, to))) {
        return true;
      }
    }
    return false;
  }

  bool by_knights() {
    for (const Square from : Squares{board_.knights & board_.ours}) {
      if (by_leaper(Piece::knight, from, geometry.knight, knight_attacks(king_))) return true;
    }
    return false;
  }

  bool by_king() {
    const Square from = board_.our_king;
    if (by_leaper(Piece::king, from, geometry.king, 0)) return true;
    if ((board_.castling & board_.ours) == 0) return false;
    for (const Square to :
         Squares{king_targets(board_, their_attacks(board_)) & ~king_attacks(from)}) {
      if (attempt_any(Move::of(Piece::king, from, to))) return true;
    }
    return false;
  }

  bool by_pawns() {
    const auto steps = [&](int step, Bitboard targets) {
      return any_pawn_move(step, targets, [&](Move move) {
        const Bitboard attacks = attacks_of(move.becomes, move.to, occupied_ ^ bit(move.from));
        return (duties(move.from, 0) & ~attacks) == 0 &&
               ((attacks & bit(king_)) | (discoverers_ & bit(move.from))) != 0 && attempt(move);
      });
    };
    const Bitboard pawns = board_.pawns & board_.ours;
    const Bitboard checks = attacks_down(bit(king_));
    const Bitboard near = checks >> 8 | checks >> 16 | attacks_down(checks) | whole_rank(6);
    if ((pawns & near) != 0 && any_pawn_steps(board_, pawns, checks | whole_rank(7), steps)) {
      return true;
    }
    if ((pawns & discoverers_) != 0 &&
        any_pawn_steps(board_, pawns & discoverers_, ~Bitboard{0}, steps)) {
      return true;
    }
    if (board_.en_passant == 0) return false;
    for (const Square from : Squares{en_passant_capturers(board_, board_.en_passant)}) {
      if (attempt_any(Move::of(Piece::pawn, from, board_.en_passant))) return true;
    }
    return false;
  }

  const Board& board_;
  Square king_;
  Bitboard occupied_;  ///< without their king
  Bitboard zone_;      ///< the squares round him that his own men leave free
  Bitboard guarded_ = 0;
  Bitboard guarded_twice_ = 0;
  Bitboard slid_over_ = 0;
  Bitboard discoverers_ = 0;
  Bitboard diagonal_checks_;
  Bitboard straight_checks_;
  std::array<Bitboard, 64> slides_;  ///< the attacks of our sliders, by their squares
  Move found_{};
};

/// Whether a move from another position is legal here. Pawns' captures and double steps and
/// castling are not recognised.
bool is_plain_move(const Board& board, Move move) {
  if ((board.ours & bit(move.from)) == 0 || board.piece_at(move.from) != move.piece) return false;
  const Bitboard occupied = board.occupied();
  if (move.piece == Piece::pawn) {
    if (move.to != move.from + 8 || (occupied & bit(move.to)) != 0) return false;
  } else if (move.castles() ||
             ((board.ours & bit(move.to)) | (between(move.from, move.to) & occupied)) != 0) {
    return false;
  }
  const Square king = move.piece == Piece::king ? move.to : board.our_king;
  return (their_attackers(board, king, (occupied ^ bit(move.from)) | bit(move.to)) &
          ~bit(move.to)) == 0;
}

/// Whether the side to move escapes a mate on the next move. `defence` is tried first, and becomes
/// the move that served, since one defence meets most attempts.
bool escapes(const Board& board, Move& defence) {
  const Move tried = defence;
  const bool is_legal = is_plain_move(board, tried);
  if (is_legal && !mate_in_one(play(board, tried))) return true;
  bool can_move = is_legal;
  const bool served = any_move(board, [&](Move move) {
    can_move = true;
    if ((is_legal && move == tried) || mate_in_one(play(board, move))) return false;
    defence = move;
    return true;
  });
  return served || (!can_move && !in_check(board));
}

std::optional<Move> first_mate_in_two(const Board& board, Move& defence) {
  for (const Move move : legal_moves(board)) {
    if (!escapes(play(board, move), defence)) return move;
  }
  return std::nullopt;
}

/// Whether the side to move mates within two moves. `key` is tried first, and becomes the move that
/// served.
bool mates_in_two(const Board& board, Move& key, Move& defence) {
  if (mate_in_one(board)) return true;
  if (is_plain_move(board, key) && !escapes(play(board, key), defence)) return true;
  const std::optional<Move> mate = first_mate_in_two(board, defence);
  key = mate.value_or(key);
  return mate.has_value();
}

}  // namespace

[[gnu::flatten]] std::optional<Move> mate_in_one(const Board& board) {
  return MateFinder(board).find();
}

std::optional<Move> mate_in_two(const Board& board) {
  Move defence{};
  return first_mate_in_two(board, defence);
}

std::optional<Move> escape_from_mate_in_two(const Board& board) {
  Move key{};
  Move defence{};
  const auto serves = [&](Move move) { return !mates_in_two(play(board, move), key, defence); };
  const Square king = board.their_king;
  const auto index = [](Piece piece) { return static_cast<std::size_t>(piece); };
  std::array<Bitboard, index(Piece::queen) + 1> checks{};
  checks[index(Piece::pawn)] = attacks_down(bit(king));
  checks[index(Piece::knight)] = knight_attacks(king);
  checks[index(Piece::bishop)] = bishop_attacks(king, board.occupied());
  checks[index(Piece::rook)] = rook_attacks(king, board.occupied());
  checks[index(Piece::queen)] = checks[index(Piece::bishop)] | checks[index(Piece::rook)];

  // A check leaves the attacker few moves to try. Gaining a piece or running is next likeliest.
  std::array<Moves, 3> later;
  for (const Move move : legal_moves(board)) {
    if ((checks[index(move.becomes)] & bit(move.to)) == 0) {
      const bool gains = (board.theirs & ~board.pawns & bit(move.to)) != 0 || move.promotes();
      later[gains ? 0 : move.piece == Piece::king ? 1 : 2].push_back(move);
    } else if (serves(move)) {
      return move;
    }
  }
  for (const Moves& moves : later) {
    for (const Move move : moves) {
      if (serves(move)) return move;
    }
  }
  return std::nullopt;
}

}  // namespace gamesolve::chess
