#include <doctest/doctest.h>

#include <set>

#include "checkpoint/memory_checkpoint.hpp"
#include "gamesolve/formats/gamesolve.hpp"
#include "gamesolve/search/checkpoint/records.hpp"

namespace gamesolve::test {
namespace {

using Store = std::shared_ptr<MemoryCheckpoint>;

const SolverOptions one_thread{.memory = 64 << 20, .threads = 1, .use_stored = false};

struct Problem {
  const char* game;
  const char* line;
  Options options;
  const char* part;  ///< which it is here to try

  Position position() const { return read_position(game, line, options)->position; }
};

const std::vector<Problem>& problems() {
  static const std::vector<Problem> all = {
      {"connect4", "start", {{"size", {"6x5"}}}, "transpositions"},
      {"othello",
       "---OOOO-X-OOOO-X-XOOOXXXXXXOOXXXXXOXXXXXXXXXXOXXO--OOO-----OOO-- X",
       {},
       "transpositions"},
      {"kalah", "start", {{"pits", {"5"}}, {"stones", {"3"}}}, "game"},
      {"hex", "start", {{"size", {"4x4"}}}, "guide"},
      {"chess",
       "r1bqk2r/pppp1ppp/2n2n2/2b1p1N1/2B1P3/8/PPPP1PPP/RNBQK2R w KQkq - 0 5",
       {{"plies-left", {"7"}}},
       "proof numbers"},

      {"chess",
       "6k1/8/8/8/8/8/8/RNB1KBN1 b - - 90 80 moves g8h8 g1f3 h8g8 f3g1",
       {{"plies-left", {"15"}}},
       "clocked transpositions"}};
  return all;
}

std::set<std::string> parts_in(MemoryCheckpoint& store) {
  detail::checkpoint::RecordReader records(*store.open(), store.name());
  std::set<std::string> names;
  for (bool more = *records.begin(); more; more = *records.next()) names.insert(records.name());
  return names;
}

void check_same(const Solution& found, const Solution& truth) {
  CHECK(found.exact);
  CHECK((found.value == truth.value));
  REQUIRE(found.moves.size() == truth.moves.size());
  for (std::size_t i = 0; i < found.moves.size(); ++i)
    CHECK((found.moves[i].value == truth.moves[i].value));
}

TEST_CASE("a solve that is stopped twice gives the same answer for at most a third more nodes") {
  for (const Problem& problem : problems()) {
    CAPTURE(std::string(problem.line));
    CAPTURE(std::string(problem.part));
    const Position position = problem.position();
    const Solution whole = *Solver(one_thread).solve(position);
    const Store store = std::make_shared<MemoryCheckpoint>();
    std::uint64_t nodes = 0;
    for (int stop = 0; stop < 2; ++stop) {
      const Query query{.max_nodes = whole.nodes / 3, .checkpoint = store};
      nodes += Solver(one_thread).solve(position, query)->nodes;
    }
    CHECK(parts_in(*store).contains(problem.part));
    const Solution last = *Solver(one_thread).solve(position, {.checkpoint = store});
    check_same(last, whole);
    CHECK(nodes + last.nodes <= whole.nodes + whole.nodes / 3);
  }
}

TEST_CASE("what is saved in the midst of a search resumes under other threads and memory") {
  for (const Problem& problem : problems()) {
    CAPTURE(std::string(problem.line));
    const Position position = problem.position();
    const Store store = std::make_shared<MemoryCheckpoint>();
    std::vector<MemoryCheckpoint::Bytes> saved;
    const Query query{.checkpoint = store,
                      .checkpoint_every = Seconds(0),
                      .on_checkpoint = [&](const auto&) { saved.push_back(store->bytes); }};
    const Solution whole = *Solver({.threads = 2, .use_stored = false}).solve(position, query);
    REQUIRE(saved.size() >= 2);
    const Query resuming{.checkpoint =
                             std::make_shared<MemoryCheckpoint>(saved[(saved.size() - 1) * 2 / 3])};
    Solver other({.memory = 8 << 20, .threads = 3, .use_stored = false});
    check_same(*other.solve(position, resuming), whole);
  }
}

TEST_CASE("saving leaves a search on one thread as it is, and a finished one is not repeated") {
  for (const Problem& problem : {problems()[0], problems()[3]}) {
    const Position position = problem.position();
    const Solution plain = *Solver(one_thread).solve(position);
    const Store store = std::make_shared<MemoryCheckpoint>();
    const Query query{.checkpoint = store, .checkpoint_every = Seconds(0)};
    CHECK(Solver(one_thread).solve(position, query)->nodes == plain.nodes);
    const int saves = store->saves;
    const Solution again = *Solver({.memory = 1 << 16}).solve(position, query);
    CHECK(again.nodes == 0);
    CHECK((again.best_line == plain.best_line));
    CHECK(store->saves == saves);
  }
}

TEST_CASE("the bounds of every move are kept, even where no table has room for them") {
  const Position position = read_position("connect4", "3344", {{"size", {"6x5"}}})->position;
  const Solution whole = *Solver(one_thread).solve(position, {.all = true});
  const Store store = std::make_shared<MemoryCheckpoint>();
  Query query{.all = true, .max_nodes = whole.nodes / 2, .checkpoint = store};
  const Solution half = *Solver(one_thread).solve(position, query);
  REQUIRE_FALSE(half.exact);
  REQUIRE(std::ranges::any_of(half.moves, &MoveValuation::exact));

  query.max_nodes = 0;
  const Solution known = *Solver({.memory = 1, .threads = 1}).solve(position, query);
  for (std::size_t i = 0; i < half.moves.size(); ++i)
    CHECK(((known.moves[i].value & half.moves[i].value) == known.moves[i].value));
  query.max_nodes.reset();
  check_same(*Solver(one_thread).solve(position, query), whole);
}

TEST_CASE("a weak solve's checkpoint serves a full one, and the other way round") {
  const Position position = read_position("othello", "start", {{"size", {"4x4"}}})->position;
  const Store store = std::make_shared<MemoryCheckpoint>();
  for (const bool weak : {true, false, true}) {
    const Solution truth = *Solver(one_thread).solve(position, {.weak = weak});
    const Solution found = *Solver(one_thread).solve(position, {.weak = weak, .checkpoint = store});
    CHECK((found.exact && found.outcome == truth.outcome && found.score == truth.score));
    CHECK(found.best_move.has_value());
  }
}

TEST_CASE("a store that cannot be written fails at once; later it only warns") {
  const Position position = problems()[0].position();
  const Store store = std::make_shared<MemoryCheckpoint>();
  std::vector<std::string> warnings;
  const Query query{.max_nodes = 5000,
                    .warn = [&](const std::string& message) { warnings.push_back(message); },
                    .checkpoint = store};
  store->most_saves = 0;
  CHECK(Solver(one_thread).solve(position, query).error().message == "the disk is full");
  store->most_saves = 1;
  CHECK(Solver(one_thread).solve(position, query)->nodes >= 5000);
  CHECK((warnings == std::vector<std::string>{"the checkpoint was not saved: the disk is full"}));
}

}  // namespace
}  // namespace gamesolve::test
