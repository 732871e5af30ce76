#include "gamesolve/minesweeper/simulation.hpp"

#include <cmath>

#include <vector>
#include "gamesolve/minesweeper/counting/playout.hpp"
#include "gamesolve/minesweeper/strategy/strategy.hpp"
#include "gamesolve/platform/resources.hpp"
#include "gamesolve/platform/thread_pool.hpp"

namespace gamesolve::minesweeper {
namespace {

using namespace detail;

/// One thread's games.
class Table {
 public:
  Table(const Deal& deal, const Budget& budget)
      : deal_(deal),
        budget_(budget),
        counter_(Counter::make(deal.size, budget)),
        strategy_(*counter_, budget, {}),
        playout_(deal.size, deal.mines) {}

  /// Throws OverBudget.
  Result<void> play(std::int64_t game, Simulation& totals) {
    Deal deal = deal_;
    deal.seed = scramble(deal_.seed) + static_cast<std::uint64_t>(game);
    const Cell first = first_move(deal.size, deal.mines, deal.promise());
    const Result<Grid<bool>> mines = lay_mines(deal, first);
    if (!mines) return mines.error();
    playout_.restart(*mines);
    // Only the playout sees the mines. The strategy is handed the field, which holds the numbers.
    int guesses = 0;
    for (int cell = playout_.field().index_of(first); playout_.uncover(cell); ++guesses) {
      budget_.check();
      playout_.follow_counts(*counter_);
      if (playout_.won()) {
        ++totals.won;
        break;
      }
      cell = strategy_.guess(playout_.field());
    }
    totals.guesses += guesses;
    ++totals.games;
    return {};
  }

 private:
  Deal deal_;
  Budget budget_;
  std::unique_ptr<Counter> counter_;
  Strategy strategy_;
  Playout playout_;
};

}  // namespace

Simulation::Interval Simulation::confidence() const {
  if (games == 0) return {};
  constexpr double z = 1.959963984540054;
  const auto n = static_cast<double>(games);
  const auto wins = static_cast<double>(won);
  const double centre = (wins + z * z / 2) / (n + z * z);
  const double reach = z * std::sqrt(wins * (n - wins) / n + z * z / 4) / (n + z * z);
  return {won == 0 ? 0 : centre - reach, won == games ? 1 : centre + reach};
}

Result<Simulation> simulate(const Deal& deal, const SimulationOptions& options) {
  if (const Result<void> fits = check(deal); !fits) return fits.error();
  std::atomic<std::int64_t> next_game = 0;
  std::atomic<bool> failed = false;
  const auto work = [&](bool reports) -> Result<Simulation> {
    const Budget budget{.limits = Limits({}, {}, options.stop)};
    Simulation totals;
    Result<void> played;
    try {
      Table table(deal, budget);
      for (std::int64_t game = 0; played && !failed && (game = next_game++) < options.games;) {
        played = table.play(game, totals);
        if (reports && options.progress) options.progress(game + 1);
      }
    } catch (const OverBudget&) {
      if (!budget.limits.stopped())
        played = Error{"a position was too tangled to count", {}, Fault::system};
    } catch (const std::bad_alloc&) {
      played = Error{"memory ran out", {}, Fault::system};
    }
    if (played) return totals;
    failed = true;
    return played.error();
  };

  const int cores = options.threads > 0 ? options.threads : platform::usable_cores();
  const auto threads = static_cast<int>(std::clamp<std::int64_t>(options.games, 1, cores));
  std::vector<Result<Simulation>> parts(threads, Simulation{});
  gamesolve::detail::run_in_parallel(threads, failed,
                                     [&](int index) { parts[index] = work(index == 0); });
  Simulation totals;
  for (const Result<Simulation>& part : parts) {
    if (!part) return part;
    totals.games += part->games;
    totals.won += part->won;
    totals.guesses += part->guesses;
  }
  return totals;
}

}  // namespace gamesolve::minesweeper
