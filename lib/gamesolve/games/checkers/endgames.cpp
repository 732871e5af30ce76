#include "gamesolve/games/checkers/endgames.hpp"

#include <algorithm>

namespace gamesolve::checkers {
namespace {

/// A man never stands on the far row.
constexpr int squares_for_men = 28;

constexpr bool is_class(const ByGroup<int>& sizes) {
  const int ours = sizes[0] + sizes[1];
  const int theirs = sizes[2] + sizes[3];
  return ours > 0 && theirs > 0 && ours + theirs <= most_table_pieces;
}

constexpr Layout layout_of(Material material) {
  const ByGroup<int> sizes = EndgameHints::sizes_of(material);
  if (!is_class(sizes)) return {};
  // Twins put the same pieces in the same digits, so that a state's predecessors lie near its own
  // index. Kings move most, and take the low digits.
  const bool we_lead =
      std::pair(sizes[0] + sizes[1], sizes[1]) >= std::pair(sizes[2] + sizes[3], sizes[3]);
  Layout layout{.size = 1};
  for (const int group : we_lead ? ByGroup<int>{3, 1, 2, 0} : ByGroup<int>{1, 3, 0, 2}) {
    layout.ranks[group] = binomials[sizes[group]][group % 2 == 0 ? squares_for_men : square_count];
    layout.strides[group] = layout.size;
    layout.size *= layout.ranks[group];
  }
  return layout;
}

/// The first `count` sets of `size` squares, by their rank from the top or from the bottom.
std::vector<Squares> sets_by_rank(int size, std::uint32_t count, bool from_top) {
  std::vector<Squares> sets(count);
  for (std::uint32_t rank = 0; rank < count; ++rank) {
    std::uint32_t rest = rank;
    for (int k = size, n = square_count - 1; k > 0; --k) {
      while (binomials[k][n] > rest) --n;
      rest -= binomials[k][n];
      sets[rank] |= only(bit_of(from_top ? n + 1 : square_count - n));
    }
  }
  return sets;
}

}  // namespace

constinit const std::array<Layout, EndgameHints::material_limit> EndgameHints::layouts = [] {
  std::array<Layout, material_limit> all{};
  for (Material material = 0; material < material_limit; ++material) {
    all[material] = layout_of(material);
  }
  return all;
}();

Walker::Walker(Material material, const Layout& layout, const Layout& twin)
    : ranks_(layout.ranks), pieces_(EndgameHints::pieces(material)) {
  const ByGroup<int> sizes = EndgameHints::sizes_of(material);
  for (int group = 0; group < 4; ++group) {
    reciprocals_[group] = ~std::uint64_t{0} / (layout.strides[group] * ranks_[group]) + 1;
    twin_strides_[group] = twin.strides[group ^ 2];
    sets_[group] = sets_by_rank(sizes[group], layout.ranks[group], group < 2);
  }
  for (const int group : {2, 3}) {
    Retreats& retreats = retreats_[group - 2];
    for (std::uint32_t rank = 0; rank < layout.ranks[group]; ++rank) {
      retreats.starts.push_back(retreats.changes.size());
      const Squares set = sets_[group][rank];
      // White's men came from below; its kings from anywhere.
      for (const int step : std::span(steps).first(group == 2 ? 2 : 4)) {
        for (Squares rest = shifted(set, step) & all_squares & ~set; rest != 0; rest &= rest - 1) {
          const int from = std::countr_zero(rest);
          const Squares before = set ^ only(from) ^ only(from - step);
          retreats.changes.push_back((rank_from_bottom(before) - rank) * twin_strides_[group]);
        }
      }
    }
    retreats.starts.push_back(retreats.changes.size());
  }
}

std::vector<Material> EndgameHints::materials() {
  std::vector<Material> all;
  for (Material material = 0; material < material_limit; ++material) {
    if (is_class(sizes_of(material))) all.push_back(material);
  }
  return all;
}

std::string EndgameHints::material_name(Material material) {
  const ByGroup<int> sizes = sizes_of(material);
  const auto side = [&](int men) {
    return std::string(sizes[men + 1], 'K') + std::string(sizes[men], 'M');
  };
  return side(0) + 'v' + side(2);
}

int EndgameHints::pieces(Material material) {
  const ByGroup<int> sizes = sizes_of(material);
  return sizes[0] + sizes[1] + sizes[2] + sizes[3];
}

std::vector<Material> EndgameHints::exits(Material material) {
  const ByGroup<int> sizes = sizes_of(material);
  std::vector<Material> exits;
  for (int crowned = 0; crowned <= std::min(1, sizes[0]); ++crowned) {
    for (int men = 0; men <= sizes[2]; ++men) {
      for (int kings = 0; kings <= sizes[3]; ++kings) {
        const ByGroup<int> after = {men, kings, sizes[0] - crowned, sizes[1] + crowned};
        if (is_class(after) && material_of(after) != twin(material)) {
          exits.push_back(material_of(after));
        }
      }
    }
  }
  return exits;
}

}  // namespace gamesolve::checkers
