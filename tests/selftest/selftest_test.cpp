#include "gamesolve/analysis/selftest/selftest.hpp"

#include <doctest/doctest.h>

#include "gamesolve/core/broken_rules.hpp"
#include "gamesolve/search/promises/quick_check.hpp"
#include "selftest/flawed.hpp"
#include "support/minimax.hpp"

namespace gamesolve::test {
namespace {

struct Mutant {
  Game (*game)();
  std::vector<int> sides;
  std::string twist;
  std::string member{};  ///< that is to blame
  std::string words{};   ///< of the sentence
};

Position start_of(const Game& game, int side, const std::string& twist) {
  return *game.start({{"side", std::to_string(side)}, {"twist", twist}});
}

void for_each(const std::vector<Mutant>& mutants,
              const std::function<void(const Mutant&, const Game&, const Position&)>& check) {
  for (const Mutant& mutant : mutants) {
    const Game game = mutant.game();
    for (const int side : mutant.sides) {
      const Position start = start_of(game, side, mutant.twist);
      INFO(start.variant());
      check(mutant, game, start);
    }
  }
}

void check_finding(const Mutant& mutant, const std::optional<BrokenPromise>& broken) {
  CHECK(broken.has_value());
  if (!broken) return;
  INFO(broken->sentence);
  CHECK(broken->member == mutant.member);
  CHECK(broken->sentence.find(mutant.words) != std::string::npos);
  CHECK(!broken->examples.empty());
  if (mutant.member == "move_name" || mutant.twist == "short list") return;
  for (const Record& example : broken->examples)
    CHECK((example.positions().back() == example.position));
}

/// Each gives a wrong answer or a crash.
const std::vector<Mutant> grave = {
    {boxes, {2, 3, 4, 5}, "no owners", "key", "is the same for two positions"},
    {boxes, {2, 3, 4}, "no turn", "key", "leaves out the turn"},
    {boxes, {1, 3, 5}, "huge score", "result", "30000"},
    {boxes, {2, 4}, "turn unread", "read", "other side to move"},
    {hinted_boxes, {2, 4}, "banked for X", "table_key", "banked()"},
    {hinted_boxes, {2, 3}, "wide key", "key_bits", "is 40"},
    {hinted_boxes, {2, 4}, "narrow range", "score_range", "minimax finds"},
    {hinted_boxes, {2, 4}, "early finish", "finish", "minimax finds"},
    {rows, {3, 4, 5}, "occupancy", "key"},
    {rows, {3, 4, 5}, "only X", "key"},
    {rows, {3, 4, 5}, "overlap", "key"},
    {rows, {3, 4}, "weak hash", "key"},
    {rows, {4, 5}, "32 bits", "key"},
    {rows, {3, 4}, "pass unkeyed", "key"},
    {rows, {3, 4}, "follow unkeyed", "key"},
    {rows, {3, 4, 5}, "no tie", "legal_moves", "gives no move"},
    {rows, {3, 5}, "column names", "move_name", "two different moves"},
    {rows, {3, 5}, "blank", "move_name", "blank"},
    {rows, {3, 5}, "read turned", "read", "another board"},
    {rows, {3, 5}, "play throws", "exception", "off the board"},
    {rows, {3, 4}, "no late wins", "bounds", "minimax finds"},
    {rows, {3, 4, 5}, "last move pruned", "candidates", "leaves out"},
    {race, {3, 4, 5}, "no turn", "key", "leaves out the turn"},
    {race, {3, 4, 5}, "short list", "legal_moves", "capacity 4 overflows"},
    {race, {3}, "no block", "legal_moves", "gives no move"},
    {race_without_can_cycle, {3, 4, 5}, "none", "can_cycle", "can repeat"},
    {race_without_can_cycle, {3, 4, 5}, "move counter", "can_cycle", "can repeat"},
    {nim, {3, 9}, "total", "key"},
};

/// A solve from the start is right in spite of these.
const std::vector<Mutant> harmless = {
    {boxes, {2}, "stray symbol", "write", "'*'"},
    {rows, {3}, "no read", "read", "not supported"},
    {rows, {3}, "read throws", "exception", "not written yet"},
    {rows, {3}, "listed twice", "legal_moves", "twice"},
    {rows, {3, 4}, "pass", "write", "leaves out part of the state"},
    {rows, {3, 4}, "follow", "write", "leaves out part of the state"},
};

const std::vector<Mutant> sound = {
    {boxes, {1, 2, 4}, "none"},   {boxes, {2, 3}, "last move"},   {boxes, {2, 5}, "hashed"},
    {boxes, {2, 3}, "lead only"}, {hinted_boxes, {2, 4}, "none"}, {rows, {1, 3, 5}, "none"},
    {rows, {3, 4}, "mirrored"},   {race, {3, 5}, "none"},         {race, {3, 4}, "move counter"},
    {nim, {3, 9}, "none"},        {nim, {3, 9}, "nim sum"},
};

TEST_CASE("grave mistakes stop a solve, and selftest shows each") {
  for_each(grave, [](const Mutant& mutant, const Game& game, const Position& start) {
    const Result<Solution> solution = Solver().solve(start, {.max_nodes = 1});
    CHECK(!solution);
    if (!solution) CHECK(solution.error().message.find(mutant.words) != std::string::npos);
    check_finding(mutant, selftest(game, {.from = start})->broken);
  });
}

TEST_CASE("the quick check owes its findings to no lucky seed") {
  constexpr int seeds = 10;
  for_each(grave, [](const Mutant& /*mutant*/, const Game& /*game*/, const Position& start) {
    int found = 0;
    for (int seed = 2; seed < 2 + seeds; ++seed)
      found += int{detail::quick_check(start, seed).has_value()};
    CHECK(found >= seeds - 1);
  });
}

TEST_CASE("harmless mistakes fail selftest, but stop no solve") {
  for_each(harmless, [](const Mutant& mutant, const Game& game, const Position& start) {
    CHECK(Solver().solve(start, {.max_nodes = 1}));
    check_finding(mutant, selftest(game, {.from = start})->broken);
  });
}

TEST_CASE("sound rules pass") {
  for_each(sound, [](const Mutant& /*mutant*/, const Game& game, const Position& start) {
    for (int seed = 2; seed < 5; ++seed) CHECK(!detail::quick_check(start, seed));
    const SelftestReport report = *selftest(game, {.from = start, .moves = 30'000});
    CHECK_MESSAGE(!report.broken, report.broken.value_or(BrokenPromise()).sentence);
    CHECK(report.solved > 0);
  });
}

TEST_CASE("a hint that only a whole search shows up is found") {
  const Mutant mutant = {hinted_boxes, {2}, "order drops moves", "hints", "minimax finds"};
  const Game game = mutant.game();
  check_finding(mutant, selftest(game, {.from = start_of(game, 2, mutant.twist)})->broken);
}

TEST_CASE("the examples of a shared key have one key and different values") {
  const BrokenPromise broken =
      detail::quick_check(start_of(boxes(), 3, "no owners")).value_or(BrokenPromise());
  REQUIRE(broken.examples.size() == 2);
  CHECK(broken.examples[0].position.key() == broken.examples[1].position.key());
  const auto true_value = [](const Record& example) {
    Position position = start_of(boxes(), 3, "none");
    for (const std::string& move : example.moves) position = *position.after(move);
    return Minimax().value(position);
  };
  CHECK(true_value(broken.examples[0]) > true_value(broken.examples[1]));
}

TEST_CASE("the error of a solve gives the moves to a mistake, unless they are many") {
  const auto message = [](int side) {
    return Solver().solve(start_of(boxes(), side, "huge score")).error().message;
  };
  CHECK(message(1).find("See the position after ") != std::string::npos);
  CHECK(message(5).ends_with("Run selftest to see where"));
}

TEST_CASE("a small game is checked in full, and a limit is reported") {
  const Game game = rows();
  const Position start = start_of(game, 3, "none");
  const SelftestReport whole = *selftest(game, {.from = start});
  CHECK(whole.exhaustive);
  CHECK(whole.positions == std::ssize(all_positions(start)));
  const SelftestReport cut = *selftest(game, {.from = start, .limits = Limits(Seconds(0))});
  CHECK(cut.stopped);
  CHECK(!cut.exhaustive);
}

TEST_CASE("trusted rules are not checked, but an overflow in their search is still an error") {
  CHECK(Solver().solve(start_of(boxes().trusted(), 2, "no owners")));
  const Result<Solution> solution = Solver().solve(start_of(race().trusted(), 3, "short list"));
  REQUIRE(!solution);
  CHECK(solution.error().message.find("overflows") != std::string::npos);
}

TEST_CASE("a search stops with a sentence where no move is left, or play never ends") {
  const auto reason = [](const Game& game, int side, const std::string& twist) {
    const Result<Solution> solution = Solver().solve(start_of(game.trusted(), side, twist));
    return solution ? "" : solution.error().message;
  };
  CHECK(reason(rows(), 3, "no tie").find("legal_moves() is empty") != std::string::npos);
  CHECK(reason(race_without_can_cycle(), 4, "none").find("15000 plies") != std::string::npos);
}

TEST_CASE("a search under a limit ends at once where a bad key makes it contradict itself") {
  const Position start = start_of(rows().trusted(), 3, "occupancy");
  const Query query{.all = true, .time = Seconds(5)};
  Solver solver({.threads = 1});
  Random random(1);
  int contradictions = 0;
  for (int round = 0; round < 200; ++round) {
    const Solution solution = *solver.solve(after_random_moves(start, round % 8, random), query);
    REQUIRE(solution.seconds < 4);
    contradictions += int{!solution.exact};
  }
  CHECK(contradictions > 0);
}

TEST_CASE("a full list refuses another item") {
  FixedList<int, 1> list;
  list.push_back(7);
  CHECK_THROWS_AS(list.push_back(8), BrokenRules);
  CHECK_THROWS_AS(list.append(), BrokenRules);
  CHECK(list.size() == 1);
}

}  // namespace
}  // namespace gamesolve::test
