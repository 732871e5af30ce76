// The suite that every game in the catalog passes.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <unordered_set>

#include "gamesolve/analysis/selftest/selftest.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/formats/gamesolve.hpp"
#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/text/files.hpp"
#include "support/minimax.hpp"

namespace gamesolve::test {
namespace {

using detail::SavedGame;

const SolverOptions small_solver{.memory = 16 << 20, .threads = 1, .use_stored = false};

template <class T>
T required(Result<T> result) {
  const std::string problem = result ? "" : result.error().message;
  REQUIRE_MESSAGE(static_cast<bool>(result), problem);
  return *std::move(result);
}

std::vector<const CatalogEntry*> two_player_games() {
  std::vector<const CatalogEntry*> games = standard_catalog().entries();
  std::erase_if(games, [](const CatalogEntry* entry) { return !entry->game; });
  return games;
}

/// The game after each ply of random play, from the start to the end.
std::vector<Record> random_game(const CatalogEntry& entry, Random& random) {
  std::vector<Record> game = {Record(required(entry.game->start()).with_plies_left(120))};
  while (!game.back().position.ending()) {
    const std::vector<std::string> moves = game.back().position.legal_moves();
    game.push_back(required(game.back().after(moves[random.below(std::ssize(moves))])));
  }
  return game;
}

void check_file_round_trips(const SavedGame& game) {
  const GameInfo& info = game.entry->info();
  const std::string text = detail::write_text(game.setup(), info);
  CAPTURE(text);
  for (const std::string& form : {text, detail::write_json(game.setup(), info)}) {
    const SavedGame back = required(detail::read_saved_game(standard_catalog(), form));
    CHECK(detail::write_text(back.setup(), info) == text);
    if (game.record) CHECK((back.record->position == game.record->position));
  }
}

void check_line_round_trip(const SavedGame& game) {
  const Position& position = game.record->position;
  const std::string line = detail::write_line(game);
  CAPTURE(line);
  CHECK(required(detail::split_label(*game.entry, line)).position == line);
  const SavedGame back =
      required(detail::read_position_line(*game.entry, {line}, position.setup().options));
  CHECK(back.record->position.key() == position.key());
}

/// Whether so few positions can follow that plain minimax is quick.
bool is_small(const Position& start) {
  std::unordered_set<std::string> seen;
  for (std::vector<Position> open = {start}; !open.empty();) {
    const std::vector<Successor> successors = open.back().successors();
    open.pop_back();
    for (const Successor& next : successors) {
      const std::string counter = std::to_string(next.position.plies_left().value_or(0));
      if (seen.insert(next.position.key() + counter).second) open.push_back(next.position);
    }
    if (seen.size() > 2000) return false;
  }
  return true;
}

void check_against_minimax(Solver& solver, const Position& position) {
  const std::string text = show_game(Record(position));
  CAPTURE(text);
  Minimax minimax;
  for (const Query& query : {Query{.weak = true}, Query{}, Query{.all = true}}) {
    check_solve(solver, minimax, position, query);
  }
}

void check_best_line(Position position, const Solution& solution) {
  const Player mover = position.turn();
  for (const std::string& move : solution.best_line) position = required(position.after(move));
  // A tie in a game that can cycle has no end to reach.
  if (position.plies_left() && solution.outcome == Outcome::tie) return;
  const std::optional<Ending> ending = position.ending();
  REQUIRE(ending.has_value());
  CHECK((ending->winner == solution.winner));
  CHECK(solution.score == (position.turn() == mover ? ending->score : -ending->score));
  if (solution.plies) CHECK(std::ssize(solution.best_line) == *solution.plies);
}

/// The most plies that the game can last, or anything over `limit` if that is more.
int longest_game(const Position& position, int limit) {
  if (position.ending()) return 0;
  if (limit == 0) return 1;
  int longest = 0;
  for (const Successor& next : position.successors()) {
    longest = std::max(longest, 1 + longest_game(next.position, limit - 1));
    if (longest > limit || longest == position.plies_left()) break;
  }
  return longest;
}

/// Every sample that holds one valid game, by its path.
const std::map<std::string, SavedGame>& samples() {
  static const auto all = [] {
    std::map<std::string, SavedGame> games;
    for (const CatalogEntry* entry : standard_catalog().entries()) {
      const std::filesystem::path folder = "samples/" + entry->info().name;
      REQUIRE_MESSAGE(std::filesystem::is_directory(folder), folder.string());
      for (const auto& file : std::filesystem::directory_iterator(folder)) {
        const std::string path = file.path().string();
        if (path.ends_with(".txt") || path.ends_with(".csv") || path.ends_with("-games.pgn"))
          continue;
        CAPTURE(path);
        const auto game = detail::read_saved_game(
            standard_catalog(), required(detail::read_bytes(path)), {.game = entry});
        if (path.find("invalid") == std::string::npos) {
          games.emplace(path, required(game));
        } else {
          CHECK(!game);
        }
      }
    }
    return games;
  }();
  return all;
}

TEST_CASE("every game passes selftest, and so may be trusted") {
  for (const CatalogEntry* entry : two_player_games()) {
    CAPTURE(entry->info().name);
    const SelftestReport report =
        required(selftest(*entry->game, {.moves = 250'000, .solver = small_solver}));
    CHECK_MESSAGE(!report.broken, report.broken.value_or(BrokenPromise()).sentence);
    CHECK(report.solved >= 10);
    CHECK(entry->game->info().trusted);
  }
}

TEST_CASE("random games survive every form") {
  for (const CatalogEntry* entry : two_player_games()) {
    CAPTURE(entry->info().name);
    Random random(1);
    for (int round = 0; round < 4; ++round) {
      const std::vector<Record> game = random_game(*entry, random);
      for (int back = 0; back < std::ssize(game); back += 1 + random.below(6)) {
        const Record& record = game[game.size() - 1 - back];
        CHECK(record.position.perft(1) == record.position.legal_moves().size());
        CHECK(!record.position.after("no-such-move"));
        for (const Record& saved : {record, Record(record.position)}) {
          check_file_round_trips({entry, saved});
          check_line_round_trip({entry, saved});
        }
      }
      CHECK(detail::draw_svg(game.back().position.picture()).ends_with("</svg>\n"));
      CHECK(!best_move(game.back().position));
    }
  }
}

TEST_CASE("each game's examples are valid") {
  for (const CatalogEntry* entry : standard_catalog().entries()) {
    CAPTURE(entry->info().name);
    CHECK(!entry->info().summary.empty());
    CHECK(!entry->notation.line_example.empty());
    if (entry->game) required(detail::read_position_line(*entry, {entry->notation.line_example}));
  }
}

TEST_CASE("every sample survives every form and is solved") {
  Solver solver(small_solver);
  for (const auto& sample : samples()) {
    const SavedGame& game = sample.second;
    CAPTURE(sample.first);
    check_file_round_trips(game);
    if (sample.first.ends_with(".game")) CHECK(!game.setup().comments.empty());
    if (!game.record) continue;
    const Position& position = game.record->position;
    const Solution solution = required(solver.solve(position, {.max_nodes = 50'000'000}));
    REQUIRE(solution.exact);
    check_best_line(position, solution);
    if (is_small(position)) check_against_minimax(solver, position);
  }
}

TEST_CASE("each game has samples at and near its end, and some turn on the choice of move") {
  Solver solver(small_solver);
  for (const CatalogEntry* entry : two_player_games()) {
    CAPTURE(entry->info().name);
    std::set<int> lengths;
    int with_a_choice = 0;
    for (const auto& [path, game] : samples()) {
      const int length = game.entry == entry ? longest_game(game.record->position, 4) : 5;
      if (length > 4) continue;
      lengths.insert(length);
      std::set<std::optional<Outcome>> outcomes;
      const Solution solution = required(solver.solve(game.record->position, {.all = true}));
      for (const MoveValuation& move : solution.moves) outcomes.insert(move.outcome);
      with_a_choice += int{outcomes.size() > 1};
    }
    for (const int length : {0, 1, 2, 4}) CHECK_MESSAGE(lengths.contains(length), length);
    CHECK(with_a_choice >= 2);
  }
}

}  // namespace
}  // namespace gamesolve::test
