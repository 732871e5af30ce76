#pragma once

#include <algorithm>
#include <array>

#include "gamesolve/core/random.hpp"
#include "gamesolve/games/chess/moves.hpp"

namespace gamesolve::chess::train {

/// Scatters men as a composer might: the attacker's gather round the enemy king, and many pawns
/// block each other. The attacker is to move.
class Scatter {
 public:
  explicit Scatter(Random& random) : random_(random) {}

  /// Most have a king who is short of room.
  Board next() {
    while (true) {
      draw();
      if (!is_quiet()) continue;
      const Board defender = passed(board_);
      const int flights = count(king_targets(defender, their_attacks(defender)));
      if (random_.below(1 << flights) == 0) return board_;
    }
  }

  /// The same problem with a change or two that most likely help the defender.
  Board harder(const Board& problem) {
    do {
      board_ = problem;
      for (int changes = 1 + random_.below(2); changes > 0; --changes) change();
    } while (board_ == problem || !is_quiet());
    return board_;
  }

 private:
  bool is_quiet() const {
    return !in_check(board_) && !in_check(passed(board_)) && has_move(board_);
  }

  void change() {
    const Square square = random_.below(64);
    const int kind = random_.below(24);
    if (kind == 0) {
      place(officer(), square, false);
    } else if (kind == 1) {
      place(Piece::pawn, square, false);
    } else if ((board_.ours & bit(square)) != 0) {
      const Piece piece = board_.piece_at(square);
      board_.clear(bit(square));
      if (piece == Piece::king || kind > 6) {
        while (!place(piece, random_.below(64), true)) continue;
      }
    }
  }

  void draw() {
    board_ = {};
    board_.put(Piece::king, random_.below(64), false);
    while (!place(Piece::king, near_king(2 + random_.below(6)), true)) continue;
    const int crowd = random_.below(6);
    for (int n = 1 + (crowd + 1) / 2 + random_.below(2); n > 0; --n) {
      place(officer(), near_king(2 + random_.below(6)), true);
    }
    for (int n = random_.below(crowd + 2); n > 0; --n) place(officer(), random_.below(64), false);
    for (int n = crowd + random_.below(crowd + 3); n > 0; --n) {
      const Square square = near_king(1 + random_.below(5));
      const int kind = random_.below(4);
      if (kind != 0) place(Piece::pawn, square, false);
      if (kind <= 1) place(Piece::pawn, square - 8, true);
    }
  }

  Piece officer() {
    constexpr std::array kinds = {Piece::knight, Piece::bishop, Piece::rook};
    return random_.below(12) == 0 ? Piece::queen : kinds[random_.below(3)];
  }

  Square near_king(int reach) {
    const auto shifted = [&](int index) {
      const int least = std::max(index - reach, 0);
      return least + random_.below(std::min(index + reach, 7) - least + 1);
    };
    const int rank = shifted(rank_of(board_.their_king));
    return 8 * rank + shifted(file_of(board_.their_king));
  }

  bool place(Piece piece, Square square, bool is_ours) {
    if (piece == Piece::pawn && (square < 8 || square >= 56)) return false;
    if ((board_.occupied() & bit(square)) != 0) return false;
    if (count(is_ours ? board_.ours : board_.theirs) == 16) return false;
    board_.put(piece, square, is_ours);
    return true;
  }

  Random& random_;
  Board board_;
};

}  // namespace gamesolve::chess::train
