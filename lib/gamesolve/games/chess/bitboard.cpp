#include "gamesolve/games/chess/bitboard.hpp"

namespace gamesolve::chess {
namespace {

struct Direction {
  int files;
  int ranks;
};

/// The squares reached by repeating a step, up to and including the first occupied one.
constexpr Bitboard slide(Square from, Direction step, Bitboard occupied = 0) {
  Bitboard reached = 0;
  int file = file_of(from) + step.files;
  int rank = rank_of(from) + step.ranks;
  for (; file >= 0 && file < 8 && rank >= 0 && rank < 8; file += step.files, rank += step.ranks) {
    reached |= bit(8 * rank + file);
    if ((reached & occupied) != 0) break;
  }
  return reached;
}

constexpr Bitboard slide_both_ways(Square from, Direction step, Bitboard occupied = 0) {
  return slide(from, step, occupied) | slide(from, {-step.files, -step.ranks}, occupied);
}

constexpr void add_lines_from(Square from, Geometry& tables) {
  constexpr Bitboard one_step = ~Bitboard{0};
  for (const Direction leap : {Direction{1, 2}, {2, 1}, {2, -1}, {1, -2}}) {
    tables.knight[from] |= slide_both_ways(from, leap, one_step);
  }
  for (const Direction step :
       {Direction{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}) {
    tables.king[from] |= slide(from, step, one_step);
    const Bitboard line = slide(from, step);
    for (const Square to : Squares{line}) {
      tables.ray[from][to] = line;
      tables.between[from][to] = slide(from, step, bit(to)) ^ bit(to);
    }
  }
  tables.diagonal[from] = slide_both_ways(from, {1, 1});
  tables.antidiagonal[from] = slide_both_ways(from, {1, -1});
  tables.bishop[from] = tables.diagonal[from] | tables.antidiagonal[from];
  tables.rook[from] = slide_both_ways(from, {1, 0}) | slide_both_ways(from, {0, 1});
}

constexpr Geometry make_geometry() {
  Geometry tables{};
  for (Square from = 0; from < 64; ++from) add_lines_from(from, tables);
  for (Bitboard inner = 0; inner < 64; ++inner) {
    const Bitboard rank = inner << 1;
    Bitboard file = 0;
    for (const Square square : Squares{rank}) file |= bit(8 * square);
    for (int at = 0; at < 8; ++at) {
      tables.across[at][index_across(rank)] = slide_both_ways(at, {1, 0}, rank) * file_a;
      tables.along[at][index_along(file)] = slide_both_ways(8 * at, {0, 1}, file);
    }
  }
  return tables;
}

}  // namespace

constinit const Geometry geometry = make_geometry();

}  // namespace gamesolve::chess
