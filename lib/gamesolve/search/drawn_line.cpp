#include "gamesolve/search/drawn_line.hpp"

#include <algorithm>
#include <utility>

#include "gamesolve/search/mtdf.hpp"

namespace gamesolve::detail {

bool DrawnLine::ends_after(const Position& before, const Position& after) {
  constexpr std::size_t most_plies = 24;
  if (!seen_.insert(after.key()).second || seen_.size() > most_plies) return true;
  if (engine_.score_range(after.state()) == Bounds::exactly(0)) return true;
  const bool other_had_choice = std::exchange(had_choice_, has_choice(before));
  return other_had_choice && had_choice_;
}

bool DrawnLine::has_choice(const Position& position) const {
  const auto holds = [&](const Successor& next) {
    const std::optional<Ending> ending = next.position.ending();
    const Bounds later = ending ? Bounds::exactly(ending->value)
                                : under_counter(next.position, engine_.probe(next.position).value);
    return next.step.back(later).lower >= 0;
  };
  return std::ranges::count_if(position.successors(), holds) > 1;
}

}  // namespace gamesolve::detail
