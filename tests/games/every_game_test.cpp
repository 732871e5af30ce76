// The suite that every game in the catalog passes.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <unordered_set>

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

/// The game after each ply of random play, from the start to the end. A `prolonged` one ends
/// only when it must, which fills a board that would otherwise stay too wide for plain minimax.
std::vector<Record> random_game(const CatalogEntry& entry, Random& random, bool prolonged = false) {
  std::vector<Record> game = {Record(required(entry.game->start()).with_plies_left(120))};
  while (!game.back().position.ending()) {
    std::vector<std::string> moves = game.back().position.legal_moves();
    REQUIRE(!moves.empty());
    REQUIRE(game.size() < 2000);
    while (true) {
      const auto move = moves.begin() + random.below(std::ssize(moves));
      Record next = required(game.back().after(*move));
      moves.erase(move);
      if (prolonged && next.position.ending() && !moves.empty()) continue;
      game.push_back(std::move(next));
      break;
    }
  }
  return game;
}

void check_moves(const Position& position) {
  const std::vector<std::string> moves = position.legal_moves();
  const std::vector<Successor> successors = position.successors();
  CHECK(std::set(moves.begin(), moves.end()).size() == moves.size());
  CHECK(position.perft(1) == moves.size());
  CHECK(!position.after("no-such-move"));
  REQUIRE(successors.size() == moves.size());
  for (std::size_t i = 0; i < moves.size(); ++i) {
    CHECK(successors[i].move == moves[i]);
    CHECK(moves[i].find_first_of(" \t,;") == std::string::npos);
    CHECK((required(position.after(moves[i])) == successors[i].position));
  }
  if (moves.empty()) return;
  const Size size = position.picture().tiles.size();
  for (const Cell cell : position.move_cells(moves.front())) CHECK(size.contains(cell));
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

TEST_CASE("random games keep the rules' promises and survive every form") {
  for (const CatalogEntry* entry : two_player_games()) {
    CAPTURE(entry->info().name);
    Random random(1);
    for (int round = 0; round < 4; ++round) {
      const std::vector<Record> game = random_game(*entry, random);
      for (int back = 0; back < std::ssize(game); back += 1 + random.below(6)) {
        const Record& record = game[game.size() - 1 - back];
        check_moves(record.position);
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

TEST_CASE("the solver agrees with plain minimax near the end of random games") {
  constexpr int enough = 10;  // unfinished positions, of each game
  for (const CatalogEntry* entry : two_player_games()) {
    CAPTURE(entry->info().name);
    int compared = 0;
    Random random(2);
    Solver solver(small_solver);
    for (int round = 0; round < 6 || (compared < enough && round < 60); ++round) {
      const std::vector<Record> game = random_game(*entry, random, round >= 6);
      for (int back = 0; back < std::ssize(game); back += 1 + back / 2) {
        const Position position = game[game.size() - 1 - back].position.with_plies_left(back);
        if (!is_small(position)) break;
        check_against_minimax(solver, position);
        compared += int{back > 0};
      }
    }
    CHECK(compared >= enough);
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
