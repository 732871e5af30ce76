#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "gamesolve/core/random.hpp"
#include "gamesolve/minesweeper/counting/region.hpp"
#include "gamesolve/minesweeper/counting/wide.hpp"

// From the path counts of one region to chances and random layouts, in double or Wide.
namespace gamesolve::minesweeper::detail {

/// `part` over the sum of both. Rounding never makes it look certain.
template <class Number>
double share(Number part, Number other) {
  constexpr double nearly_one = 1 - 0x1p-53;
  return is_zero(other) ? 1 : std::min(ratio(part, part + other), nearly_one);
}

/// An arc carries the layouts that lead to it times those that follow it. Call this for each box in
/// turn: it moves the weights in `leading` on to the next.
template <class Number>
double chance_in_box(const Region& region, const Region::Box& box, const std::vector<Number>& paths,
                     std::vector<Number>& leading) {
  Number mined(0);
  Number clear(0);
  for (const Region::Arc& arc : region.arcs_of(box)) {
    const Number entering = leading[arc.from] * Number(arc.ways);
    const Number carried = entering * paths[arc.to];
    leading[arc.to] += entering;
    mined += carried * Number(arc.mines);
    clear += carried * Number(box.size - arc.mines);
  }
  return share(mined, clear);
}

/// Some cells of a box whose content is given.
struct Fixed {
  int cells = 0;
  int mines = 0;
};

/// Like count_paths(), but only over the layouts that agree with `fixed_in(box index)`.
template <class Number, class FixedIn>
void count_paths_where(const Region& region, std::vector<Number>& paths, FixedIn fixed_in) {
  paths.assign(region.vertices, Number(0));
  paths[0] = Number(1);
  for (int index = static_cast<int>(region.boxes.size()) - 1; index >= 0; --index) {
    const Region::Box& box = region.boxes[index];
    const Fixed fixed = fixed_in(index);
    for (const Region::Arc& arc : region.arcs_of(box)) {
      if (arc.mines < fixed.mines) continue;
      paths[arc.from] +=
          paths[arc.to] * Number(choose[box.size - fixed.cells][arc.mines - fixed.mines]);
    }
  }
}

template <class WeightOf>
int pick_by_weight(int options, WeightOf weight_of, Random& random) {
  int picked = 0;
  decltype(weight_of(0)) sum(0);
  for (int i = 0; i < options; ++i) {
    const auto weight = weight_of(i);
    sum += weight;
    if (!is_zero(weight) && random.fraction() < ratio(weight, sum)) picked = i;
  }
  return picked;
}

/// Adds `count` of the cells to `mines`.
inline void scatter(std::span<const int> cells, int count, Random& random,
                    std::vector<int>& mines) {
  std::vector<int> shuffled(cells.begin(), cells.end());
  random.shuffle(shuffled);
  mines.insert(mines.end(), shuffled.begin(), shuffled.begin() + count);
}

/// Adds to `mines` one of the region's layouts with this total.
template <class Number>
void sample_region(const Region& region, const std::vector<Number>& paths, int total,
                   Random& random, std::vector<int>& mines) {
  int vertex = region.starts[0].offset + total - region.starts[0].least;
  for (const Region::Box& box : region.boxes) {
    const auto arcs = region.arcs_of(box);
    const auto weight_of = [&](int i) {
      return arcs[i].from == vertex ? paths[arcs[i].to] * arcs[i].ways : Number(0);
    };
    const Region::Arc arc = arcs[pick_by_weight(static_cast<int>(arcs.size()), weight_of, random)];
    scatter(region.cells_of(box), arc.mines, random, mines);
    vertex = arc.to;
  }
}

}  // namespace gamesolve::minesweeper::detail
