#include "gamesolve/minesweeper/simulation.hpp"

#include <cmath>
#include <future>

#include "gamesolve/minesweeper/counting/playout.hpp"
#include "gamesolve/minesweeper/strategy/strategy.hpp"
#include "gamesolve/platform/resources.hpp"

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
    const Budget budget{.stop = options.stop};
    Simulation totals;
    Result<void> played;
    try {
      Table table(deal, budget);
      for (std::int64_t game = 0; played && !failed && (game = next_game++) < options.games;) {
        played = table.play(game, totals);
        if (reports && options.progress) options.progress(game + 1);
      }
    } catch (const OverBudget&) {
      if (!budget.expired())
        played = Error{"a position was too tangled to count", {}, Fault::system};
    } catch (const std::bad_alloc&) {
      played = Error{"memory ran out", {}, Fault::system};
    }
    if (played) return totals;
    failed = true;
    return played.error();
  };

  const int threads = options.threads > 0 ? options.threads : platform::usable_cores();
  std::vector<std::future<Result<Simulation>>> others;
  for (int i = 1; i < std::min<std::int64_t>(threads, options.games); ++i) {
    // A thread that the system refuses is deferred, and then finds no game left.
    others.push_back(std::async(std::launch::async | std::launch::deferred, work, false));
  }
  Result<Simulation> totals = work(true);
  for (auto& other : others) {
    const Result<Simulation> part = other.get();
    if (!part) totals = part;
    if (!totals) continue;
    totals->games += part->games;
    totals->won += part->won;
    totals->guesses += part->guesses;
  }
  return totals;
}

}  // namespace gamesolve::minesweeper
