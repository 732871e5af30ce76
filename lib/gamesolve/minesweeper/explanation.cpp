#include "gamesolve/minesweeper/explanation.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>

namespace gamesolve::minesweeper {
namespace {

constexpr std::size_t most_numbers = 64;
constexpr int most_steps = 20'000;

struct Clue {
  Cell cell;
  int mines;
  std::vector<Cell> covered;
};

std::vector<Cell> neighbours_where(const View& view, Cell cell, bool are_numbers) {
  std::vector<Cell> found;
  for (const Cell near : view.faces.size().neighbours(cell)) {
    if (is_number(view.faces.at(near)) == are_numbers) found.push_back(near);
  }
  return found;
}

/// The numbers that bear on a cell through shared covered cells, nearest first.
std::vector<Clue> clues_round(const View& view, Cell cell) {
  std::vector<Clue> clues;
  std::vector<Cell> waiting = {cell};
  std::set<Cell> seen = {cell};
  for (std::size_t next = 0; next < waiting.size() && clues.size() < most_numbers; ++next) {
    for (const Cell number : neighbours_where(view, waiting[next], true)) {
      if (!seen.insert(number).second) continue;
      clues.push_back(
          {number, static_cast<int>(view.faces.at(number)), neighbours_where(view, number, false)});
      for (const Cell covered : clues.back().covered) {
        if (seen.insert(covered).second) waiting.push_back(covered);
      }
    }
  }
  return clues;
}

/// Whether the clues can be met, given the cells that are `decided`. Out of steps, it says yes.
bool can_be_met(std::span<const Clue> clues, std::map<Cell, bool>& decided, int& steps) {
  if (--steps < 0) return true;
  std::optional<Cell> branch;
  int least_slack = 9;
  for (const Clue& clue : clues) {
    int needed = clue.mines;
    int open = 0;
    Cell last{};
    for (const Cell cell : clue.covered) {
      const auto known = decided.find(cell);
      if (known != decided.end()) {
        needed -= int{known->second};
      } else {
        ++open;
        last = cell;
      }
    }
    if (needed < 0 || needed > open) return false;
    if (const int slack = std::min(needed, open - needed); open > 0 && slack < least_slack) {
      least_slack = slack;
      branch = last;
    }
  }
  if (!branch) return true;
  const bool met = std::ranges::any_of(std::array{false, true}, [&](bool is_mine) {
    decided[*branch] = is_mine;
    return can_be_met(clues, decided, steps);
  });
  decided.erase(*branch);
  return met;
}

bool clears(std::span<const Clue> clues, Cell cell) {
  std::map<Cell, bool> decided = {{cell, true}};
  int steps = most_steps;
  return !can_be_met(clues, decided, steps);
}

}  // namespace

std::vector<Cell> numbers_that_clear(const View& view, Cell cell) {
  std::vector<Clue> clues = clues_round(view, cell);
  std::size_t enough = 1;
  while (enough <= clues.size() && !clears(std::span(clues).first(enough), cell)) ++enough;
  if (enough > clues.size()) return {};
  clues.resize(enough);
  // The furthest are tried first, so that the nearest stay.
  for (auto index = std::ssize(clues) - 2; index >= 0; --index) {
    std::vector<Clue> fewer = clues;
    fewer.erase(fewer.begin() + index);
    if (clears(fewer, cell)) clues = std::move(fewer);
  }
  std::vector<Cell> numbers;
  numbers.reserve(clues.size());
  for (const Clue& clue : clues) numbers.push_back(clue.cell);
  return numbers;
}

}  // namespace gamesolve::minesweeper
