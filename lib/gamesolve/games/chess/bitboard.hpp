#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace gamesolve::chess {

/// A set of squares. Bit 0 is a1, bit 7 is h1 and bit 63 is h8.
using Bitboard = std::uint64_t;
using Square = int;

inline constexpr Bitboard file_a = 0x0101010101010101U;
inline constexpr Bitboard file_h = file_a << 7;
inline constexpr Bitboard light_squares = 0x55AA55AA55AA55AAU;

/// Files and ranks count from 0.
constexpr int file_of(Square square) {
  return square & 7;
}
constexpr int rank_of(Square square) {
  return square >> 3;
}
constexpr Bitboard whole_rank(int rank) {
  return Bitboard{0xFF} << 8 * rank;
}
constexpr Bitboard bit(Square square) {
  return Bitboard{1} << square;
}
constexpr int count(Bitboard set) {
  return std::popcount(set);
}
constexpr bool several(Bitboard set) {
  return (set & (set - 1)) != 0;
}
constexpr Square first_of(Bitboard set) {
  return std::countr_zero(set);
}

/// As seen from the other side of the table: ranks are reversed and files stay.
constexpr Square flipped_square(Square square) {
  return square ^ 56;
}
constexpr Bitboard flipped(Bitboard set) {
  return __builtin_bswap64(set);
}

/// `for (const Square square : Squares{set})`
struct Squares {
  Bitboard rest;

  constexpr Squares begin() const { return *this; }
  static constexpr Squares end() { return {0}; }
  constexpr Square operator*() const { return first_of(rest); }
  constexpr void operator++() { rest &= rest - 1; }
  bool operator==(const Squares&) const = default;
};

/// Worked out by the compiler. Sliders use kindergarten bitboards, whose tables fit the first-level
/// cache and need no pext: a multiplication gathers a line's six inner squares into an index.
struct Geometry {
  template <class T>
  using BySquare = std::array<T, 64>;
  using ByOccupancy = std::array<std::array<Bitboard, 64>, 8>;

  BySquare<Bitboard> knight, king, diagonal, antidiagonal, bishop, rook;
  ByOccupancy across;  ///< by file: the attacks along a rank, repeated on every rank
  ByOccupancy along;   ///< by rank: the attacks along the a-file
  BySquare<BySquare<Bitboard>> between;
  BySquare<BySquare<Bitboard>> ray;
};
extern const Geometry geometry;

/// The index of a rank's or a diagonal's occupied squares.
constexpr unsigned index_across(Bitboard line) {
  return static_cast<unsigned>(line * (file_a << 1) >> 58);
}
/// The index of the a-file's occupied squares.
constexpr unsigned index_along(Bitboard file) {
  return static_cast<unsigned>(file * 0x0080402010080400U >> 58);
}

inline Bitboard knight_attacks(Square from) {
  return geometry.knight[from];
}
inline Bitboard king_attacks(Square from) {
  return geometry.king[from];
}
inline Bitboard bishop_attacks(Square from, Bitboard occupied) {
  const auto& attacks = geometry.across[file_of(from)];
  const Bitboard up = geometry.diagonal[from];
  const Bitboard down = geometry.antidiagonal[from];
  return (attacks[index_across(occupied & up)] & up) |
         (attacks[index_across(occupied & down)] & down);
}
inline Bitboard rook_attacks(Square from, Bitboard occupied) {
  const int file = file_of(from);
  const int shift = from & 56;
  return (geometry.across[file][occupied >> (shift + 1) & 63] & 0xFF) << shift |
         geometry.along[rank_of(from)][index_along(occupied >> file & file_a)] << file;
}

/// The attacks of pawns that move up the board, and of those that move down.
constexpr Bitboard attacks_up(Bitboard pawns) {
  return (pawns & ~file_a) << 7 | (pawns & ~file_h) << 9;
}
constexpr Bitboard attacks_down(Bitboard pawns) {
  return (pawns & ~file_a) >> 9 | (pawns & ~file_h) >> 7;
}

/// The squares strictly between two on one line; none if they share no line.
inline Bitboard between(Square a, Square b) {
  return geometry.between[a][b];
}
/// The squares after `from`, through `through`, to the edge; none if they share no line.
inline Bitboard ray(Square from, Square through) {
  return geometry.ray[from][through];
}

}  // namespace gamesolve::chess
