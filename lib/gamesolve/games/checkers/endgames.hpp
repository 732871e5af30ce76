#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gamesolve/games/checkers/board.hpp"
#include "gamesolve/search/endgame_hints.hpp"

// The pieces of a class fall into four groups: our men, our kings, their men and their kings. Each
// group has a rank among the sets of so many squares, counted from its owner's end of the board, so
// a table serves both colours. The four ranks are the digits of the index. Groups are ranked
// without regard to each other, which leaves a quarter of the indices unused, but then a move
// changes only one digit, and predecessors come from a list without a board being made.
namespace gamesolve::checkers {

inline constexpr int most_table_pieces = 6;

/// By group: the side to move's men and kings, then the other side's.
template <class T>
using ByGroup = std::array<T, 4>;

/// binomials[k][n] is the number of sets of k out of n.
inline constexpr auto binomials = [] {
  std::array<std::array<std::uint32_t, square_count + 1>, most_table_pieces> table{};
  table[0].fill(1);
  for (int k = 1; k < most_table_pieces; ++k) {
    for (int n = 1; n <= square_count; ++n) table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
  }
  return table;
}();

/// The rank of a set of squares, counted from the top of the board or from the bottom.
constexpr std::uint32_t rank_from_top(Squares set) {
  std::uint32_t rank = 0;
  for (int k = 1; set != 0; set &= set - 1, ++k) {
    rank += binomials[k][number_of(std::countr_zero(set)) - 1];
  }
  return rank;
}
constexpr std::uint32_t rank_from_bottom(Squares set) {
  std::uint32_t rank = 0;
  for (int k = std::popcount(set); set != 0; set &= set - 1, --k) {
    rank += binomials[k][square_count - number_of(std::countr_zero(set))];
  }
  return rank;
}

/// How a class's index is made up.
struct Layout {
  ByGroup<std::uint32_t> ranks{};    ///< how many each group has
  ByGroup<std::uint32_t> strides{};  ///< what each adds to the index
  std::uint32_t size = 0;
};

/// Goes from indices to boards and to earlier indices, by lists made for one class.
class Walker {
 public:
  Walker(Material material, const Layout& layout, const Layout& twin);

  /// Black is to move.
  std::optional<Board> state_at(std::size_t index) const {
    const ByGroup<std::uint32_t> rank = ranks_in(index);
    const Squares kings = sets_[1][rank[1]] | sets_[3][rank[3]];
    const Board board{sets_[0][rank[0]] | sets_[1][rank[1]], sets_[2][rank[2]] | sets_[3][rank[3]],
                      kings};
    if (std::popcount(board.ours | board.theirs) != pieces_) return std::nullopt;
    return board;
  }

  /// A step back onto another group's piece gives an unused index, and one to where a capture was
  /// due gives a state with no quiet move. Both are allowed.
  template <class Visit>
  void predecessors(std::size_t index, Visit visit) const {
    const ByGroup<std::uint32_t> rank = ranks_in(index);
    std::uint32_t passed = 0;
    for (int group = 0; group < 4; ++group) passed += rank[group] * twin_strides_[group];
    for (const std::uint32_t change : retreats_[0].of(rank[2])) visit(passed + change);
    for (const std::uint32_t change : retreats_[1].of(rank[3])) visit(passed + change);
  }

 private:
  /// For each rank of a group, what each step back adds to the twin's index, modulo 2^32.
  struct Retreats {
    std::vector<std::uint32_t> starts;
    std::vector<std::uint32_t> changes;

    std::span<const std::uint32_t> of(std::uint32_t rank) const {
      return {changes.data() + starts[rank], changes.data() + starts[rank + 1]};
    }
  };

  /// Division would take half the time of a build. A product with a reciprocal wraps round to the
  /// fraction that a digit and those below it make of their period, and is exact for 32-bit
  /// indices.
  ByGroup<std::uint32_t> ranks_in(std::size_t index) const {
    const auto digit = [&](int group) {
      const std::uint64_t fraction = index * reciprocals_[group];
      return static_cast<std::uint32_t>(__uint128_t{fraction} * ranks_[group] >> 64);
    };
    return {digit(0), digit(1), digit(2), digit(3)};
  }

  ByGroup<std::uint32_t> ranks_;
  ByGroup<std::uint64_t> reciprocals_;   ///< 2^64 over a digit's period, rounded up
  ByGroup<std::uint32_t> twin_strides_;  ///< of the same pieces, in the twin
  int pieces_;
  ByGroup<std::vector<Squares>> sets_;  ///< by rank
  std::array<Retreats, 2> retreats_;    ///< of their men and their kings
};

/// The hints of endgame_hints.hpp. A class's number has the four groups' sizes as its digits.
class EndgameHints {
 public:
  static constexpr int version = 1;
  static constexpr int base = most_table_pieces;
  static constexpr int material_limit = base * base * base * base;
  static constexpr int usual_pieces = 5;

  static constexpr Material material_of(const ByGroup<int>& sizes) {
    return ((sizes[0] * base + sizes[1]) * base + sizes[2]) * base + sizes[3];
  }
  static constexpr ByGroup<int> sizes_of(Material material) {
    return {material / (base * base * base), material / (base * base) % base,
            material / base % base, material % base};
  }

  static std::string name() { return "checkers"; }
  static std::vector<Material> materials();
  static std::optional<Material> material(const Board& board) {
    if (std::popcount(board.ours | board.theirs) > most_table_pieces || board.ours == 0 ||
        board.theirs == 0) {
      return std::nullopt;
    }
    const ByGroup<Squares> sets = groups_of(board);
    return material_of({std::popcount(sets[0]), std::popcount(sets[1]), std::popcount(sets[2]),
                        std::popcount(sets[3])});
  }
  /// `KKMvKM`: kings and men.
  static std::string material_name(Material material);
  static int pieces(Material material);
  static constexpr Material twin(Material material) {
    return material % (base * base) * (base * base) + material / (base * base);
  }
  static std::vector<Material> exits(Material material);
  static std::size_t size(Material material) { return layouts[material].size; }

  static std::size_t index(Material material, const Board& board) {
    const ByGroup<Squares> sets = groups_of(board);
    const ByGroup<std::uint32_t>& strides = layouts[material].strides;
    const int black = board.turn == Player::first ? 0 : 2;
    const int white = 2 - black;
    return rank_from_top(sets[black]) * strides[black] +
           rank_from_top(sets[black + 1]) * strides[black + 1] +
           rank_from_bottom(sets[white]) * strides[white] +
           rank_from_bottom(sets[white + 1]) * strides[white + 1];
  }
  static Walker walker(Material material) {
    return {material, layouts[material], layouts[twin(material)]};
  }

  template <class Visit>
  static int split_moves(const Board& board, Visit visit) {
    if (for_each_capture(board, [&](const Move& move) { visit(play(board, move)); })) return 0;
    int quiet = 0;
    for (const int step : steps) {
      const Squares steppers = board.steppers(step);
      const Squares crowned = steppers & ~board.kings & shifted(board.crowning_row(), -step);
      quiet += std::popcount(steppers ^ crowned);
      for (Squares rest = crowned; rest != 0; rest &= rest - 1) {
        visit(play(board, step_from(std::countr_zero(rest), step)));
      }
    }
    return quiet;
  }

 private:
  static const std::array<Layout, material_limit> layouts;

  static ByGroup<Squares> groups_of(const Board& board) {
    return {board.ours & ~board.kings, board.ours & board.kings, board.theirs & ~board.kings,
            board.theirs & board.kings};
  }
};

}  // namespace gamesolve::checkers
