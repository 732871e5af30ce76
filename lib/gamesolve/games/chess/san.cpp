#include "gamesolve/games/chess/san.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/games/chess/moves.hpp"

namespace gamesolve::chess {
namespace {

using detail::in_quotes;
using detail::to_lower;
using detail::to_upper;

// In the order of Unicode's figurines.
constexpr std::string_view letters = "KQRBNP";
constexpr std::array pieces = {Piece::king,   Piece::queen,  Piece::rook,
                               Piece::bishop, Piece::knight, Piece::pawn};

/// What a text says about a move, in squares of the real board.
struct Description {
  std::optional<Piece> piece;
  std::optional<int> from_file;
  std::optional<int> from_rank;
  Square to = 0;
  std::optional<Piece> becomes;
};

bool is_mark(char c) {
  return c == 'x' || c == 'X' || c == ':' || c == '-' || c == '=' || c == '(' || c == ')' ||
         c == '+' || c == '#' || c == '!' || c == '?' || c == ' ';
}

/// The text with letters for figurines, and without the marks that do not tell moves apart.
std::string essentials(std::string_view text) {
  std::string kept;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    const int figurine = rest.size() > 2 ? static_cast<unsigned char>(rest[2]) - 0x94 : -1;
    if (figurine >= 0 && figurine < 12 && rest.starts_with("\xE2\x99")) {
      kept += letters[figurine % 6];
      at += 2;
    } else if (!is_mark(rest[0])) {
      kept += rest[0];
    }
  }
  for (const std::string_view suffix : {"e.p.", "ep"}) {
    const std::size_t stem = kept.size() - std::min(suffix.size(), kept.size());
    if (detail::same_letters(std::string_view(kept).substr(stem), suffix)) kept.resize(stem);
  }
  return kept;
}

std::optional<Piece> piece_in_move(char letter) {
  return to_upper(letter) == 'S' ? Piece::knight : piece_lettered(to_upper(letter));
}

/// Reads `[file][rank]square[promotion]`.
std::optional<Description> describe(std::optional<Piece> piece, std::string_view text) {
  Description move{piece};
  if (!text.empty() && detail::is_letter(text.back())) {
    move.becomes = piece_in_move(text.back());
    if (!move.becomes) return std::nullopt;
    text.remove_suffix(1);
  }
  if (text.size() < 2) return std::nullopt;
  const std::optional<Square> to = square_named(text.substr(text.size() - 2));
  if (!to) return std::nullopt;
  move.to = *to;
  text.remove_suffix(2);
  const auto take = [&](char first, std::optional<int>& index) {
    if (text.empty() || to_lower(text[0]) < first || to_lower(text[0]) >= first + 8) return;
    index = to_lower(text[0]) - first;
    text.remove_prefix(1);
  };
  take('a', move.from_file);
  take('1', move.from_rank);
  if (!text.empty()) return std::nullopt;
  if (!piece && !(move.from_file && move.from_rank)) {
    move.piece = Piece::pawn;
    if (!move.from_file) move.from_file = file_of(move.to);
  }
  return move;
}

/// The ways to read a text, likeliest first. There are two when it starts with a B.
FixedList<Description, 2> readings(const Board& board, std::string_view text) {
  FixedList<Description, 2> found;
  if (text.empty()) return found;
  const auto is_o = [](char c) { return c == '0' || to_lower(c) == 'o'; };
  if ((text.size() == 2 || text.size() == 3) && std::all_of(text.begin(), text.end(), is_o)) {
    found.push_back({Piece::king, 4, rank_of(board.real(4)), board.real(text.size() == 2 ? 6 : 2)});
    return found;
  }
  // A capital B before small letters is a bishop and nothing else.
  const bool shouted = std::none_of(text.begin(), text.end(), [](char c) { return c >= 'a'; });
  const auto plain = text[0] != 'B' || shouted ? describe(std::nullopt, text) : std::nullopt;
  const std::optional<Piece> piece = piece_in_move(text[0]);
  const auto lettered = piece ? describe(piece, text.substr(1)) : std::nullopt;
  if (lettered && text[0] != 'b') found.push_back(*lettered);
  if (plain) found.push_back(*plain);
  if (lettered && text[0] == 'b') found.push_back(*lettered);
  return found;
}

/// Calls `visit` for the legal moves to one square, of one kind of piece if that is known. A large
/// file of games has no time for the other moves.
template <class Visit>
void each_move_to(const Board& board, Square to, std::optional<Piece> kind, Visit visit) {
  if (kind.value_or(Piece::king) == Piece::king &&
      (king_targets(board, their_attacks(board)) & bit(to)) != 0) {
    visit(Move::of(Piece::king, board.our_king, to));
  }
  if (kind == Piece::king) return;
  const auto others = [&](Piece piece, Square from, Bitboard targets) {
    if ((targets & bit(to)) != 0 && kind.value_or(piece) == piece) visit(Move::of(piece, from, to));
    return false;
  };
  const auto pawns = [&](int step, Bitboard targets) {
    return (targets & bit(to)) != 0 && kind.value_or(Piece::pawn) == Piece::pawn &&
           any_pawn_move(step, bit(to), [&](Move move) {
             visit(move);
             return false;
           });
  };
  any_move_sets(board, Restraints(board), others, pawns);
}

bool fits(const Board& board, Move move, const Description& wanted) {
  const Square from = board.real(move.from);
  return board.real(move.to) == wanted.to && wanted.piece.value_or(move.piece) == move.piece &&
         wanted.from_file.value_or(file_of(from)) == file_of(from) &&
         wanted.from_rank.value_or(rank_of(from)) == rank_of(from) &&
         (!wanted.becomes || (move.promotes() && move.becomes == wanted.becomes));
}

/// As much of a piece's square as tells it from its like that can reach the same place.
std::string origin(const Board& board, Move move) {
  const Bitboard alike =
      move.piece == Piece::knight   ? board.knights & knight_attacks(move.to)
      : move.piece == Piece::bishop ? board.diagonal & ~board.straight & geometry.bishop[move.to]
      : move.piece == Piece::rook   ? board.straight & ~board.diagonal & geometry.rook[move.to]
                                    : board.straight & board.diagonal;
  if (move.piece == Piece::king || !several(alike & board.ours)) return {};
  Bitboard rivals = 0;
  each_move_to(board, move.to, move.piece, [&](Move other) { rivals |= bit(other.from); });
  rivals ^= bit(move.from);
  if (rivals == 0) return {};
  std::string name = square_name(board.real(move.from));
  if ((rivals & file_a << file_of(move.from)) == 0) return name.substr(0, 1);
  if ((rivals & whole_rank(rank_of(move.from))) == 0) return name.substr(1);
  return name;
}

}  // namespace

std::string square_name(Square square) {
  return {static_cast<char>('a' + file_of(square)), static_cast<char>('1' + rank_of(square))};
}

std::optional<Square> square_named(std::string_view name) {
  if (name.size() != 2) return std::nullopt;
  const int file = to_lower(name[0]) - 'a';
  const int rank = name[1] - '1';
  if (file < 0 || file > 7 || rank < 0 || rank > 7) return std::nullopt;
  return 8 * rank + file;
}

char letter_of(Piece piece) {
  return letters[std::find(pieces.begin(), pieces.end(), piece) - pieces.begin()];
}

std::optional<Piece> piece_lettered(char capital) {
  const std::size_t index = letters.find(capital);
  if (index == std::string_view::npos) return std::nullopt;
  return pieces[index];
}

std::string san(const Board& board, Move move) {
  std::string name;
  if (move.castles()) {
    name = move.to > move.from ? "O-O" : "O-O-O";
  } else {
    if (move.piece != Piece::pawn) {
      name = letter_of(move.piece) + origin(board, move);
    } else if (board.captures(move)) {
      name = square_name(move.from).substr(0, 1);
    }
    if (board.captures(move)) name += 'x';
    name += square_name(board.real(move.to));
    if (move.promotes()) name += {'=', letter_of(move.becomes)};
  }
  const Board after = play(board, move);
  if (in_check(after)) name += has_move(after) ? '+' : '#';
  return name;
}

Result<Move> find_move(const Board& board, std::string_view text) {
  const auto ways = readings(board, essentials(text));
  if (ways.empty()) {
    return Error{in_quotes(text) + " is not a chess move; write it like Nf3, exd8=Q, O-O or g1f3"};
  }
  for (const Description& way : ways) {
    Moves found;
    each_move_to(board, board.real(way.to), way.piece, [&](Move move) {
      if (fits(board, move, way)) found.push_back(move);
    });
    if (found.size() == 1) return found[0];
    if (found.empty()) continue;
    std::string names = san(board, found[0]);
    for (int i = 1; i < found.size(); ++i) {
      names += (i + 1 == found.size() ? " or " : ", ") + san(board, found[i]);
    }
    return Error{in_quotes(text) + " could be " + names};
  }
  return Error{in_quotes(text) + " is not a legal move for " +
               (board.turn == Player::first ? "White" : "Black") +
               (in_check(board) ? ", who is in check" : "")};
}

}  // namespace gamesolve::chess
