#include <fmt/core.h>

#include <chrono>
#include <ctime>

#include "gamesolve/cli/game_flags.hpp"
#include "gamesolve/cli/progress.hpp"
#include "gamesolve/cli/search_flags.hpp"
#include "gamesolve/cli/solo/extras.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/minesweeper/options.hpp"
#include "gamesolve/formats/text/json_document.hpp"
#include "gamesolve/formats/text/text.hpp"
#include "gamesolve/minesweeper/simulation.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::cli {
namespace {

using Clock = std::chrono::steady_clock;
using minesweeper::Deal;
using minesweeper::Simulation;

struct Measurement {
  Deal deal;
  Simulation result;
  double seconds = 0;
  double cpu_seconds = 0;

  double games_per(double amount) const {
    return static_cast<double>(result.games) / std::max(amount, 1e-6);
  }
  double share(std::int64_t count) const {
    return static_cast<double>(count) /
           static_cast<double>(std::max<std::int64_t>(result.games, 1));
  }
  const char* first_click() const {
    return deal.promise() == minesweeper::FirstClick::zero ? "zero" : "safe";
  }
};

std::string as_json(const Measurement& run) {
  const Simulation::Interval interval = run.result.confidence();
  const detail::Json report = {
      {"game", "minesweeper"},
      {"size", to_string(run.deal.size)},
      {"mines", run.deal.mines},
      {"first_click", run.first_click()},
      {"no_guess", run.deal.no_guess},
      {"seed", std::to_string(run.deal.seed)},
      {"games", run.result.games},
      {"won", run.result.won},
      {"win_rate", run.share(run.result.won)},
      {"confidence_interval",
       {{"level", 0.95}, {"lower", interval.lower}, {"upper", interval.upper}}},
      {"guesses", run.result.guesses},
      {"seconds", run.seconds},
      {"cpu_seconds", run.cpu_seconds},
      {"games_per_second", run.games_per(run.seconds)},
      {"games_per_cpu_second", run.games_per(run.cpu_seconds)}};
  return detail::json_text(report) + '\n';
}

std::string as_text(const Measurement& run) {
  const Simulation::Interval interval = run.result.confidence();
  return fmt::format(
      "board: {} with {}, {} first click{}, seed {}\ngames: {}\nwon: {}\n"
      "win rate: {:.2f}% (95% confidence interval {:.2f}% to {:.2f}%)\nguesses: {:.2f} a game\n"
      "speed: {:.0f} games a second, {:.0f} a CPU second\n",
      to_string(run.deal.size), detail::counted(run.deal.mines, "mine"), run.first_click(),
      run.deal.no_guess ? ", no guessing" : "", run.deal.seed, run.result.games, run.result.won,
      100 * run.share(run.result.won), 100 * interval.lower, 100 * interval.upper,
      run.share(run.result.guesses), run.games_per(run.seconds), run.games_per(run.cpu_seconds));
}

Flags board_flags() {
  Flags flags;
  for (const OptionInfo& option : minesweeper::detail::info().options) {
    if (option.name == "seconds") continue;
    flags.push_back(flag_for(option));
    flags.back().group = "Board";
  }
  return flags;
}

Result<Deal> read_deal(const Arguments& arguments) {
  Setup setup;
  for (const Flag& flag : board_flags()) {
    if (arguments.has(flag.name)) setup.options[flag.name] = {option_value(arguments, flag)};
  }
  if (!arguments.has("size")) setup.options.try_emplace("level", Token{"expert"});
  Result<Deal> deal = minesweeper::detail::read_options(setup, 1);
  const Result<void> fits = deal ? check(*deal) : deal.error();
  if (!fits) return usage_error(fits.error().message);
  return deal;
}

Result<void> simulate(Invocation& invocation) {
  constexpr long long most_games = 1'000'000'000'000;
  const Arguments& arguments = invocation.arguments;
  const Result<Deal> deal = read_deal(arguments);
  if (!deal) return deal.error();
  const Result<long long> games = arguments.number("games", 10'000, 1, most_games);
  if (!games) return games.error();
  const Result<int> threads = read_threads(arguments);
  if (!threads) return threads.error();

  const Clock::time_point start = Clock::now();
  const std::clock_t cpu_start = std::clock();
  Ticker ticker;
  const auto progress = [&](std::int64_t done) {
    if (!ticker.due()) return;
    invocation.show_progress(progress_bar(static_cast<double>(done) / static_cast<double>(*games)));
  };
  const Result<Simulation> result =
      minesweeper::simulate(*deal, {*games, *threads, &platform::interrupted(), progress});
  invocation.clear_progress();
  if (!result) return result.error();
  const Measurement run{*deal, *result, std::chrono::duration<double>(Clock::now() - start).count(),
                        static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC};
  invocation.print(invocation.form() == Form::json ? as_json(run) : as_text(run));
  return {};
}

}  // namespace

Command simulate_command(const Catalog& /*catalog*/) {
  const Flags own = {
      {"games", "N", "How many games to play. 10000 by default"},
      {"threads", "N", "All cores by default. The result is the same with any number"}};
  return {.name = "simulate",
          .summary = "Measure how often the solver wins Minesweeper",
          .operands = {"minesweeper",
                       "The board is expert, and the seed 1, unless flags say otherwise.",
                       1,
                       1,
                       false,
                       {"minesweeper"}},
          .flags = {own, board_flags(), output_flags({Form::json})},
          .examples = {"simulate minesweeper --level expert --games 10000 --seed 1"},
          .run = simulate};
}

}  // namespace gamesolve::cli
