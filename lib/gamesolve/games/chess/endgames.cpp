#include "gamesolve/games/chess/endgames.hpp"

namespace gamesolve::chess {
namespace {

constexpr int base = EndgameHints::base;
constexpr int pawn_digit = 1;

using Digits = std::array<int, 4>;

constexpr Digits digits_of(Material material) {
  return {material / (base * base * base), material / (base * base) % base, material / base % base,
          material % base};
}

constexpr bool is_class(const Digits& digits) {
  return digits[0] >= digits[1] && digits[2] >= digits[3] && std::ranges::count(digits, 0) >= 2;
}

constexpr KingPairs::Pair way_to_turn(Square ours, Square theirs, bool has_pawns) {
  const int mirror = (file_of(ours) > 3 ? 7 : 0) | (!has_pawns && rank_of(ours) > 3 ? 56 : 0);
  const auto height = [&](Square square) {
    return rank_of(square ^ mirror) - file_of(square ^ mirror);
  };
  const bool above = height(ours) > 0 || (height(ours) == 0 && height(theirs) > 0);
  return {0, static_cast<std::uint8_t>(mirror), !has_pawns && above};
}

constexpr bool touch(Square a, Square b) {
  const int files = file_of(a) - file_of(b);
  const int ranks = rank_of(a) - rank_of(b);
  return files * files <= 1 && ranks * ranks <= 1;
}

constexpr KingPairs pairs_of_kings(bool has_pawns) {
  KingPairs pairs;
  // The pairs that need no turning are numbered first, and the rest take their images' numbers.
  for (const bool images : {true, false}) {
    for (int both = 0; both < 64 * 64; ++both) {
      const Square ours = both / 64;
      const Square theirs = both % 64;
      KingPairs::Pair pair = way_to_turn(ours, theirs, has_pawns);
      if (touch(ours, theirs) || images != (pair.mirror == 0 && !pair.reflects)) continue;
      if (images) {
        pair.number = static_cast<std::uint16_t>(pairs.count++);
        pairs.by_number[pair.number] = {static_cast<std::uint8_t>(ours),
                                        static_cast<std::uint8_t>(theirs)};
      } else {
        pair.number = pairs.by_squares[pair.image_of(ours)][pair.image_of(theirs)].number;
      }
      pairs.by_squares[ours][theirs] = pair;
    }
  }
  return pairs;
}

constexpr KingPairs without_pawns = pairs_of_kings(false);
constexpr KingPairs with_pawns = pairs_of_kings(true);
static_assert(without_pawns.count == 462 && with_pawns.count == 1806);

/// What a side's two pieces may be after its own move.
std::vector<int> sides_after_moving(int first, int second) {
  std::vector<int> sides = {EndgameHints::side_of(first, second)};
  if (first != pawn_digit && second != pawn_digit) return sides;
  for (int promoted = pawn_digit + 1; promoted < base; ++promoted) {
    sides.push_back(EndgameHints::side_of(promoted, second == pawn_digit ? first : second));
  }
  return sides;
}

}  // namespace

constinit const std::array<KingPairs, 2> king_pairs = {without_pawns, with_pawns};

constinit const std::array<TableIndex, EndgameHints::material_limit> EndgameHints::indices = [] {
  std::array<TableIndex, material_limit> all{};
  for (Material material = 0; material < material_limit; ++material) {
    const Digits digits = digits_of(material);
    if (!is_class(digits)) continue;
    TableIndex& index = all[material];
    for (int place = 0; place < 4; ++place) {
      if (digits[place] == 0) continue;
      index.pieces[index.others++] = kinds[digits[place]];
      if (place < 2) ++index.ours;
    }
  }
  return all;
}();

std::vector<Material> EndgameHints::materials() {
  std::vector<Material> all;
  for (Material material = 0; material < material_limit; ++material) {
    if (is_class(digits_of(material))) all.push_back(material);
  }
  return all;
}

std::string EndgameHints::material_name(Material material) {
  const Digits digits = digits_of(material);
  std::string name = "K";
  for (int place = 0; place < 4; ++place) {
    if (place == 2) name += "vK";
    if (digits[place] != 0) name += "KPNBRQ"[digits[place]];
  }
  return name;
}

std::vector<Material> EndgameHints::exits(Material material) {
  const Digits digits = digits_of(material);
  std::vector<Material> exits;
  for (const int theirs :
       {side_of(digits[2], digits[3]), side_of(digits[2], 0), side_of(digits[3], 0)}) {
    for (const int ours : sides_after_moving(digits[0], digits[1])) {
      const Material after = theirs * base * base + ours;
      if (after != twin(material)) exits.push_back(after);
    }
  }
  return exits;
}

}  // namespace gamesolve::chess
