#pragma once

#include <algorithm>
#include <bit>
#include <map>
#include <vector>

#include "gamesolve/minesweeper/view.hpp"

namespace gamesolve::minesweeper::testing {

/// Tries every layout and every order of play, with no short cut. For up to 64 cells.
class BruteForce {
 public:
  using Bits = std::uint64_t;  ///< a bit for each cell, in reading order

  explicit BruteForce(const View& view, bool trust_flags = false) : view_(view) {
    for (int i = 0; i < size().cells(); ++i) {
      round_.push_back(0);
      for (const Cell near : size().neighbours(size().cell_at(i)))
        round_[i] |= bit(size().index_of(near));
      if (!is_number(face(i))) covered_ |= bit(i);
      if (trust_flags && face(i) == Face::flag) required_ |= bit(i);
    }
    place(0, view.mines, 0);
  }

  std::vector<Bits> layouts;

  static bool has(Bits cells, int cell) { return (cells & bit(cell)) != 0; }
  int number(Bits layout, int cell) const { return std::popcount(layout & round_[cell]); }
  template <class Test>
  double share(Test test) const {
    return static_cast<double>(std::ranges::count_if(layouts, test)) /
           static_cast<double>(layouts.size());
  }
  double chance(int cell) const {
    return share([&](Bits layout) { return has(layout, cell); });
  }
  int wins() { return wins(layouts, covered_); }
  int wins_after(int cell) { return wins_after(layouts, covered_, cell); }

 private:
  static Bits bit(int cell) { return Bits{1} << cell; }
  Size size() const { return view_.faces.size(); }
  Face face(int cell) const { return view_.faces.at(size().cell_at(cell)); }

  void place(int from, int mines, Bits layout) {
    for (int i = from; i < size().cells() && mines > 0; ++i) {
      if (has(covered_, i)) place(i + 1, mines - 1, layout | bit(i));
    }
    if (mines > 0 || (required_ & ~layout) != 0) return;
    for (int i = 0; i < size().cells(); ++i) {
      if (is_number(face(i)) && number(layout, i) != static_cast<int>(face(i))) return;
    }
    layouts.push_back(layout);
  }

  int wins(const std::vector<Bits>& possible, Bits covered) {
    if (possible.size() == 1) return 1;
    const auto [known, fresh] = memo_.try_emplace({covered, possible}, 0);
    for (int cell = 0; fresh && cell < size().cells(); ++cell) {
      if (has(covered, cell))
        known->second = std::max(known->second, wins_after(possible, covered, cell));
    }
    return known->second;
  }

  int wins_after(const std::vector<Bits>& possible, Bits covered, int cell) {
    std::map<int, std::vector<Bits>> by_number;
    for (const Bits layout : possible) {
      if (!has(layout, cell)) by_number[number(layout, cell)].push_back(layout);
    }
    int sum = 0;
    for (const auto& [shown, rest] : by_number) sum += wins(rest, covered & ~bit(cell));
    return sum;
  }

  View view_;
  std::vector<Bits> round_;
  Bits covered_ = 0;
  Bits required_ = 0;
  std::map<std::pair<Bits, std::vector<Bits>>, int> memo_;
};

}  // namespace gamesolve::minesweeper::testing
