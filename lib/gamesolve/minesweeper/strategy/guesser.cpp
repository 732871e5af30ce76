#include "gamesolve/minesweeper/strategy/guesser.hpp"

#include <algorithm>
#include <utility>

namespace gamesolve::minesweeper::detail {
namespace {

/// A cell this much less safe than the safest is never the best guess in practice.
constexpr double least_safety_ratio = 0.84;

}  // namespace

void Guesser::prepare(const Field& field, const std::vector<Trap>& traps) {
  field_ = &field;
  describer_.prepare(field, counter_, traps);
  list_options();
  for (Option& option : options_) {
    option.promise = describer_.glance(option.cell).log_value(judgement_.glance);
  }
  std::sort(options_.begin(), options_.end(), [](const Option& a, const Option& b) {
    return a.promise != b.promise ? a.promise > b.promise : a.cell < b.cell;
  });
  // Cells that look exactly alike are nearly always mirror images.
  const auto alike = [](const Option& a, const Option& b) { return a.promise == b.promise; };
  options_.erase(std::unique(options_.begin(), options_.end(), alike), options_.end());
}

void Guesser::list_options() {
  const Field& field = *field_;
  near_bound_.assign(field.extent(), 0);
  double safest = counter_.loose_cells() > 0 ? 1 - counter_.loose_chance() : 0;
  for (const Region* region : counter_.regions()) {
    for (const int cell : region->cells) {
      safest = std::max(safest, 1 - counter_.chance(cell));
      near_bound_[cell] = 1;
      for (int way = 0; way < 8; ++way) near_bound_[field.neighbour(cell, way)] = 1;
    }
  }
  options_.clear();
  // Away from numbers and traps, cells differ only in how many neighbours they have.
  std::array<bool, 9> listed{};
  field.for_each_unknown([&](int cell) {
    const double relief = describer_.relief(cell);
    if ((1 - counter_.chance(cell)) * (1 + relief) < least_safety_ratio * safest) return;
    if (near_bound_[cell] == 0 && relief == 0 &&
        std::exchange(listed[std::popcount(field[cell].unknown)], true)) {
      return;
    }
    options_.push_back({cell});
  });
}

Guesser::Option Guesser::choose(Breadth breadth) {
  Option best = options_.front();
  int looked_at = 0;
  float bar = 0;
  for (Option& option : options_) {
    if (looked_at == breadth.most || (looked_at > 0 && option.promise < bar)) break;
    appraise(option);
    if (option.value == 0) continue;
    if (looked_at++ == 0) bar = option.promise - breadth.margin;
    if (option.value > best.value) best = option;
  }
  // The safer cell can be played first at no extra risk, whatever the judgement says.
  while (best.safer != 0) {
    Option safer{best.safer};
    appraise(safer);
    if (safer.value == 0) break;
    best = safer;
  }
  return best;
}

void Guesser::appraise(Option& option) {
  option.value = 0;
  option.safer = 0;
  if ((*field_)[option.cell].unknown == 0) return;
  const double risk = counter_.chance(option.cell);
  const std::array<double, 9> chances = counter_.suppose_safe(option.cell);
  always_safe_.clear();
  if (std::count(chances.begin(), chances.end(), 0.0) < 8) {
    describer_.focus(option.cell);
    for (int mines = 0, seen = 0; mines <= 8; ++mines) {
      if (chances[mines] == 0) continue;
      counter_.suppose_count(mines);
      const float log_value = describer_.outlook().log_value(judgement_.outlook);
      option.value += (1 - risk) * chances[mines] * std::exp(log_value);
      if (seen++ == 0) always_safe_ = describer_.safe_cells();
      std::erase_if(always_safe_, [&](int cell) { return counter_.chance(cell) != 0; });
    }
  }
  counter_.retract();
  double least = risk - 1e-9;
  for (const int cell : always_safe_) {
    if (counter_.chance(cell) >= least) continue;
    least = counter_.chance(cell);
    option.safer = cell;
  }
}

Outlook Guesser::outlook_after(int cell, int mines) {
  counter_.suppose_safe(cell);
  describer_.focus(cell);
  counter_.suppose_count(mines);
  const Outlook outlook = describer_.outlook();
  counter_.retract();
  return outlook;
}

}  // namespace gamesolve::minesweeper::detail
