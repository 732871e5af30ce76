#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "bowling/random_game.hpp"
#include "gamesolve/bowling/score.hpp"
#include "support/shared_data.hpp"

namespace gamesolve::bowling {
namespace {

Game after(const std::vector<int>& rolls, Scoring scoring = Scoring::traditional) {
  Game game(scoring);
  for (const int pins : rolls) game = *game.roll(pins);
  return game;
}

/// The rule book, frame by frame, sharing nothing with the library's scoring.
int plain_total(const Game& game) {
  std::vector<int> rolls;
  bool first = true;
  for (const Ball& ball : game.balls()) {
    rolls.push_back(first && ball.pins == 9 && game.scoring() == Scoring::no_tap ? 10 : ball.pins);
    first = !first || rolls.back() == 10;
  }
  const bool world = game.scoring() == Scoring::world;
  int total = 0;
  for (int frame = 0, at = 0; frame < 10; ++frame) {
    if (rolls.at(at) == 10) {
      total += world ? 30 : 10 + rolls.at(at + 1) + rolls.at(at + 2);
      at += 1;
    } else {
      const int both = rolls.at(at) + rolls.at(at + 1);
      total += both < 10 ? both : 10 + rolls.at(world ? at : at + 2);
      at += 2;
    }
  }
  return total;
}

int best_by_search(const Game& game) {
  int best = game.complete() ? score(game).total : 0;
  for (int pins = 0; pins <= all_pins; ++pins) {
    if (Game next = game; next.try_roll(pins)) best = std::max(best, best_by_search(next));
  }
  return best;
}

/// Games with the same key have the same futures.
std::uint64_t future_key(const Game& game) {
  const Scores scores = score(game);
  std::uint64_t key = 1;
  for (int index = scores.settled_frames; index < game.begun_frames(); ++index) {
    if (index < game.finished_frames()) {
      key = key * 16 + 12 + static_cast<int>(game.frame(index).kind());
    } else {
      for (const Ball& ball : game.frame(index).balls) key = key * 16 + ball.pins;
    }
  }
  return (key * 16 + scores.settled_frames) * 512 + scores.total;
}

std::map<int, std::uint64_t> count_games_by_total() {
  struct Class {
    Game example;
    std::uint64_t games = 0;
  };
  // By frames finished and balls in the next frame, which every roll advances.
  std::array<std::map<std::uint64_t, Class>, 3 * frames_in_game + 1> stages;
  const auto stage_of = [](const Game& game) {
    const int done = game.finished_frames();
    return 3 * done + (game.begun_frames() > done ? game.frame(done).balls.size() : 0);
  };
  stages[0][0] = {Game(), 1};
  std::map<int, std::uint64_t> by_total;
  for (const auto& stage : stages) {
    for (const auto& [key, alike] : stage) {
      if (alike.example.complete()) by_total[score(alike.example).total] += alike.games;
      for (int pins = 0; pins <= all_pins; ++pins) {
        const Result<Game> next = alike.example.roll(pins);
        if (!next) break;
        stages[stage_of(*next)].try_emplace(future_key(*next), Class{*next}).first->second.games +=
            alike.games;
      }
    }
  }
  return by_total;
}

TEST_CASE("a frame is a first roll, an open frame, a spare or a strike") {
  const Game game = after({3, 4, 0, 10, 10, 6});
  REQUIRE(game.begun_frames() == 4);
  CHECK(game.frame(0).kind() == Frame::Kind::open);
  CHECK(game.frame(1).kind() == Frame::Kind::spare);
  CHECK(game.frame(2).kind() == Frame::Kind::strike);
  CHECK(game.frame(3).kind() == Frame::Kind::first_roll);
  CHECK(game.standing() == 4);
  CHECK(score(game).settled_frames == 2);
  CHECK(score(game).total == 27);
}

TEST_CASE("an impossible roll is refused and changes nothing") {
  Game game = after({7});
  for (const int pins : {-1, 4, 11, 256}) {
    CHECK(!game.roll(pins));
    CHECK(!game.try_roll(pins));
  }
  CHECK(!game.roll(1, Note::foul));
  CHECK(!Game().roll(9, Note::split));
  CHECK(!Game().roll(0, Note::split));
  CHECK(game == after({7}));
  CHECK(!after(std::vector(12, 10)).roll(0));
  CHECK(!after(std::vector(20, 4)).roll(0));
  CHECK(!after(std::vector(10, 10), Scoring::world).roll(0));
}

TEST_CASE("no-tap counts nine as a strike only on the first ball at a rack") {
  CHECK(score(after(std::vector(12, 9), Scoring::no_tap)).total == 300);
  CHECK(score(after({9, 0, 9}, Scoring::no_tap)).total == 28);
  CHECK(score(after({7, 3, 9, 1, 1}, Scoring::no_tap)).total == 34);
}

TEST_CASE("strikes and spares are counted in the fill balls too") {
  const Tally counts = tally(after({10, 7, 3, 9, 0, 10, 0, 8, 8, 2, 0, 6, 10, 10, 10, 8, 2}));
  CHECK(counts.strikes == 5);
  CHECK(counts.spares == 3);
  CHECK(counts.opens == 3);
}

TEST_CASE("random games score as the rule book says, and a settled frame never changes") {
  Random random(1);
  for (int round = 0; round < 3000; ++round) {
    const Game whole = random_game(random, static_cast<Scoring>(round % 3));
    const Scores last = score(whole);
    REQUIRE(last.settled_frames == frames_in_game);
    REQUIRE(last.total == plain_total(whole));
    Game game(whole.scoring());
    for (const Ball& ball : whole.balls()) {
      const Scores now = score(game);
      REQUIRE(std::equal(now.running.begin(), now.running.begin() + now.settled_frames,
                         last.running.begin()));
      REQUIRE(max_possible(game) >= last.total);
      if (round < 60 && game.finished_frames() >= 8) {
        REQUIRE(max_possible(game) == best_by_search(game));
      }
      game = *game.roll(ball.pins, ball.note);
    }
  }
}

TEST_CASE("counting every game through roll gives the known number") {
  std::uint64_t all = 0;
  for (const auto& [total, count] : count_games_by_total()) all += count;
  CHECK(all == 5'726'805'883'325'784'576U);
}

TEST_CASE("the totals of all games have the published distribution" * test::NeedsSharedData()) {
  const auto games = count_games_by_total();
  const auto rows = test::shared_lines("bowling/distribution.csv");
  REQUIRE(rows.size() == games.size() + 1);
  for (const auto& [total, count] : games) {
    CHECK(rows[total + 1] == std::to_string(total) + ',' + std::to_string(count));
  }
}

}  // namespace
}  // namespace gamesolve::bowling
