#include "gamesolve/core/any_state.hpp"
#include "gamesolve/search/solver.hpp"

namespace gamesolve {
namespace {

/// The length of the game that a win or a loss stands for, where scores tell it.
std::optional<int> length_of(const Position& position, Score value) {
  switch (position.scoring()) {
    case Scoring::speed:
      return position.state().plies_to_end(value);
    case Scoring::outcome:
      // A score near zero is a win of unknown length.
      if (plies_of(value) < max_score / 2) return plies_of(value);
      break;
    case Scoring::margin:
      break;
  }
  return std::nullopt;
}

}  // namespace

Valuation valuation_of(const Position& position, Bounds value, bool weak) {
  Valuation valuation;
  if (const auto ending = position.ending()) {
    valuation.outcome = ending->outcome;
    valuation.exact = true;
    valuation.score = ending->score;
    valuation.plies = 0;
    valuation.bounds = Bounds::exactly(ending->score);
    valuation.value = Bounds::exactly(ending->value);
    valuation.tie_by_counter = ending->by_counter;
    valuation.draw_rule = ending->draw_rule;
    return valuation;
  }
  const Outcome least = outcome_of(value.lower);
  const Outcome most = outcome_of(value.upper);
  valuation.value = value;
  valuation.bounds = position.scoring() == Scoring::outcome
                         ? Bounds{static_cast<int>(least), static_cast<int>(most)}
                         : value;
  if (least == most) valuation.outcome = least;
  valuation.exact = weak ? least == most : value.exact();

  std::optional<int> length;
  if (value.lower > 0) length = length_of(position, value.lower);
  if (value.upper < 0) length = length_of(position, value.upper);
  if (value.exact() && !weak) {
    valuation.score = valuation.bounds.lower;
    valuation.plies = length;
  } else {
    valuation.plies_at_most = length;
  }
  return valuation;
}

}  // namespace gamesolve
