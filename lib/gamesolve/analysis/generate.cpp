#include "gamesolve/analysis/generate.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "gamesolve/core/checksum.hpp"

namespace gamesolve::detail {
namespace {

/// A random move that does not end the game, if there is one.
std::optional<Successor> random_step(const Position& position, Random& random) {
  std::vector<std::string> moves = position.legal_moves();
  while (!moves.empty()) {
    std::swap(moves[random.below(static_cast<int>(moves.size()))], moves.back());
    Successor next = *position.play(moves.back());
    if (!next.position.ending()) return next;
    moves.pop_back();
  }
  return std::nullopt;
}

/// The value, up to `highest`, of a win that takes so many plies.
std::optional<Score> value_of_win(const Position& position, int plies, Score highest) {
  if (position.scoring() == Scoring::outcome) return win_in(plies);
  for (Score value = 1; value <= highest; ++value) {
    if (valuation_of(position, Bounds::exactly(value)).plies == plies) return value;
  }
  return std::nullopt;
}

}  // namespace

Generator::Generator(Record origin, Recipe recipe, std::uint64_t seed, SolverOptions options,
                     Query limits)
    : origin_(std::move(origin)),
      recipe_(recipe),
      random_(seed),
      solver_(std::move(options)),
      limits_(std::move(limits)) {
  limits_.best_line = false;
}

bool Generator::is_exhausted() const {
  // The last of n positions takes n tries on average if all are equally likely, and they are not.
  return misses_ > 100'000 + 50 * found_;
}

Result<std::optional<Record>> Generator::attempt() {
  ++misses_;
  std::optional<Record> record = play_at_random();
  if (!record) return record;
  // A stated counter is meant for the positions that are made, not for the way to them.
  if (origin_.first.is_counter_stated())
    record = record->with_plies_left(*origin_.first.plies_left());
  const Position position = record->position;
  const std::string key = position.key();
  const std::uint64_t sum = checksum(std::as_bytes(std::span(key)));
  const Result<bool> wanted = seen_.contains(sum) ? Result<bool>(false) : is_wanted(position);
  if (!wanted) return wanted.error();
  if (!*wanted) return std::optional<Record>();
  seen_.insert(sum);
  ++found_;
  misses_ = 0;
  return record;
}

Result<Solution> Generator::solve(const Position& position) {
  Query query = limits_;
  query.best_line = true;
  return solver_.solve(position, query);
}

std::optional<Record> Generator::play_at_random() {
  const int least = recipe_.least_plies;
  const auto depth_up_to = [&](int most) { return least + random_.below(most - least + 1); };
  int depth = depth_up_to(recipe_.most_plies);
  if (origin_.position.ending()) return std::nullopt;
  const int counter = origin_.position.plies_left().value_or(0) + depth;
  const Position start = origin_.position.is_counter_stated()
                             ? origin_.position.with_plies_left(counter)
                             : origin_.position;

  std::vector<Successor> line;
  while (std::ssize(line) < depth) {
    std::optional<Successor> next =
        random_step(line.empty() ? start : line.back().position, random_);
    if (!next) break;
    line.push_back(*std::move(next));
  }
  if (std::ssize(line) < least) return std::nullopt;
  if (std::ssize(line) < depth) depth = depth_up_to(static_cast<int>(line.size()));

  Record record = origin_;
  for (int ply = 0; ply < depth; ++ply) record.moves.push_back(std::move(line[ply].move));
  if (depth > 0) record.position = line[depth - 1].position;
  return record;
}

Result<bool> Generator::is_wanted(const Position& position) {
  if (recipe_.win_in) {
    if (Result<bool> wins = wins_on_time(position); !wins || !*wins) return wins;
  }
  if (!recipe_.unique) return true;
  return has_one_winning_move(recipe_.win_in ? position.with_plies_left(*recipe_.win_in)
                                             : position);
}

Result<bool> Generator::wins_on_time(const Position& position) {
  const Result<ProbeResult> known = solver_.probe(position);
  if (!known) return known.error();
  const std::optional<Score> value = value_of_win(position, *recipe_.win_in, known->value.upper);
  if (!value) return false;
  Query query = limits_;
  query.window = {*value - 1, *value + 1};
  const Result<Solution> solution = solver_.solve(position, query);
  if (!solution) return solution.error();
  // The window leaves the value exact if it is the one wanted.
  return solution->value == Bounds::exactly(*value);
}

Result<bool> Generator::has_one_winning_move(const Position& position) {
  Query query = limits_;
  query.window = {0, 1};
  query.all = true;
  const Result<Solution> solution = solver_.solve(position, query);
  if (!solution) return solution.error();
  const auto wins = [](const MoveValuation& move) { return move.value.lower > 0; };
  return solution->exact && std::ranges::count_if(solution->moves, wins) == 1;
}

}  // namespace gamesolve::detail
