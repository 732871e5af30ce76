#include "gamesolve/core/history.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "gamesolve/core/ascii.hpp"

namespace gamesolve::detail {
namespace {

constexpr int largest_counter = 1'000'000;

History::Pointer linked(History latest) {
  latest.hash = latest.in_force ? std::hash<std::string>()(latest.state->key()) : 0;
  latest.occurrences = 1;
  for (const History* past = latest.earlier.get(); past != nullptr; past = past->earlier.get()) {
    if (past->hash != latest.hash || past->state->key() != latest.state->key()) continue;
    latest.occurrences += past->occurrences;
    break;
  }
  latest.has_repeated = latest.occurrences + 1 >= latest.rules().claim_occurrences ||
                        (latest.earlier && latest.earlier->has_repeated);
  return std::make_shared<const History>(std::move(latest));
}

}  // namespace

History::Pointer History::begin(AnyState::Pointer state, int clock, int ply, bool in_force) {
  return linked({.state = std::move(state), .clock = clock, .ply = ply, .in_force = in_force});
}

History::Pointer History::extend(const Pointer& before, const AnyState::Next& next) {
  const int clock = next.zeroing ? 0 : std::min(before->clock + 1, largest_counter);
  // Once the clock has ended the game, repetitions add nothing.
  const bool keeps_past = before->in_force && clock > 0 && clock <= before->rules().end_clock;
  return linked({.earlier = keeps_past ? before : nullptr,
                 .state = next.state,
                 .move = next.move,
                 .clock = clock,
                 .ply = std::min(before->ply + 1, largest_counter),
                 .in_force = before->in_force});
}

History::Pointer History::without_previous() const {
  History latest = *this;
  if (earlier) latest.earlier = earlier->earlier;
  return linked(std::move(latest));
}

std::optional<DrawRule> History::claim() const {
  if (in_force && occurrences >= rules().claim_occurrences) return DrawRule::repetition;
  if (in_force && clock >= rules().claim_clock) return DrawRule::fifty_moves;
  return std::nullopt;
}

std::optional<DrawRule> History::automatic_draw() const {
  if (in_force && occurrences >= rules().end_occurrences) return DrawRule::repetition;
  if (in_force && clock >= rules().end_clock) return DrawRule::fifty_moves;
  return std::nullopt;
}

std::vector<const AnyState*> History::repeated() const {
  std::map<std::string, const AnyState*> by_key;
  for (const History* past = this; past != nullptr && past->has_repeated;
       past = past->earlier.get()) {
    if (past->occurrences + 1 >= rules().claim_occurrences)
      by_key[past->state->key()] = past->state.get();
  }
  std::vector<const AnyState*> states;
  states.reserve(by_key.size());
  for (const auto& entry : by_key) states.push_back(entry.second);
  return states;
}

Result<History::Pointer> read_history(const Setup& setup, AnyState::Pointer state) {
  const Token* draws = setup.option("draws");
  const bool in_force = draws == nullptr || same_letters(draws->text, "fide");
  if (!in_force && !same_letters(draws->text, "none")) {
    return Error{"draws is fide or none, not " + in_quotes(draws->text), draws->place};
  }
  const Result<int> clock = setup.number("halfmove-clock", 0, 0, largest_counter);
  if (!clock) return clock.error();
  // Many programs number the first move 0.
  const Result<int> number = setup.number("move-number", 1, 0, largest_counter);
  if (!number) return number.error();
  const int ply = 2 * std::max(*number - 1, 0) + int{state->turn() == Player::second};
  return History::begin(std::move(state), *clock, ply, in_force);
}

void write_history(const History& history, Setup& setup) {
  if (!history.in_force) setup.options["draws"] = {"none"};
  if (history.clock > 0) setup.options["halfmove-clock"] = {std::to_string(history.clock)};
  if (history.ply > 1) setup.options["move-number"] = {std::to_string(history.ply / 2 + 1)};
}

Error played_on_after(DrawRule rule, const Token& move) {
  const std::string law =
      rule == DrawRule::repetition ? "fivefold repetition" : "the seventy-five-move rule";
  return {"the game was drawn by " + law + " before " + in_quotes(move.text) +
              ", but the record goes on",
          move.place};
}

}  // namespace gamesolve::detail
