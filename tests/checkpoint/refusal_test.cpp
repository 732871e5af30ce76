#include <doctest/doctest.h>

#include "checkpoint/memory_checkpoint.hpp"
#include "gamesolve/formats/gamesolve.hpp"
#include "search/graph_game.hpp"

namespace gamesolve::test {
namespace {

using Saved = MemoryCheckpoint::Bytes;

const SolverOptions modest{.memory = 1 << 20, .threads = 1, .use_stored = false};

Saved saved_for(const Position& position, std::uint64_t nodes) {
  const auto store = std::make_shared<MemoryCheckpoint>();
  REQUIRE_FALSE(Solver(modest).solve(position, {.max_nodes = nodes, .checkpoint = store})->exact);
  return store->bytes;
}

void check_refuses(const Position& position, const Saved& bytes, const std::string& words) {
  const auto store = std::make_shared<MemoryCheckpoint>(bytes);
  const Result<Solution> solution =
      Solver(modest).solve(position, {.max_nodes = 1, .checkpoint = store});
  REQUIRE_FALSE(solution);
  CAPTURE(solution.error().message);
  CHECK(solution.error().message.find(words) != std::string::npos);
  CHECK(store->saves == 0);
}

/// A game that later releases change, under the same name.
struct Evolving : GraphGame<Scoring::margin, false> {
  static inline std::uint64_t key_change = 0;
  static inline Score score_change = 0;

  Evolving() : GraphGame{7, 3000} {}
  static void create() = delete;
  static void options() = delete;
  std::uint64_t key(State state) const { return state.node ^ key_change; }
  std::optional<Score> result(State state) const {
    const std::optional<Score> score = GraphGame::result(state);
    return score ? *score + score_change : score;
  }
};

TEST_CASE("any wrong, missing or extra byte is refused") {
  const Position position = read_position("tictactoe", "a1")->position;
  const Saved sound = saved_for(position, 4);
  for (std::size_t at = 0; at < sound.size(); ++at) {
    CAPTURE(at);
    Saved bytes = sound;
    bytes[at] ^= std::byte{1} << at % 8;
    check_refuses(position, bytes,
                  at < 8    ? "not a checkpoint"
                  : at < 16 ? "a later release"
                            : "damaged");
    if (at > 0) check_refuses(position, {sound.begin(), sound.begin() + at}, "It is left as it is");
  }
  Saved longer = sound;
  longer.emplace_back();
  check_refuses(position, longer, "damaged");
}

TEST_CASE("a checkpoint is tied to the options, the board, the counter and the history") {
  const auto at = [](const char* game, const std::string& line, const Options& options = {}) {
    return read_position(game, line, options)->position;
  };
  const Saved four = saved_for(at("connect4", "3344116"), 1);
  check_refuses(at("connect4", "3344116", {{"size", {"8x6"}}}), four, "for connect4 size=7x6,");
  check_refuses(at("othello", "start"), four, "and not for othello");
  // The mirror image has the same table key, but other moves.
  check_refuses(at("connect4", "5544772"), four, "another position");

  const std::string board = "4k3/pppp4/8/8/8/8/PPPP4/1N2K3 w - - ";
  const Saved chess = saved_for(at("chess", board + "8 30"), 100);
  check_refuses(at("chess", board + "9 30"), chess, "another position");
  check_refuses(at("chess", board + "8 30").with_plies_left(9), chess, "another position");
  check_refuses(at("chess", board + "8 30").without_draw_rules(), chess, "another position");
  check_refuses(at("chess", board + "4 28 moves b1c3 e8e7 c3b1 e7e8"), chess, "another position");
  const Query query{.max_nodes = 1, .checkpoint = std::make_shared<MemoryCheckpoint>(chess)};
  CHECK(Solver(modest).solve(at("chess", board + "8 77"), query));
}

TEST_CASE("after a change of keys only the bounds are used, and after one of rules nothing") {
  const Position position = *make_game<Evolving>({.name = "evolving"}).start({});
  const Solution truth = *Solver(modest).solve(position, {.all = true});
  const auto store = std::make_shared<MemoryCheckpoint>();
  std::vector<CheckpointEvent::Kind> events;
  Query query{.all = true,
              .max_nodes = truth.nodes * 2 / 3,
              .checkpoint = store,
              .on_checkpoint = [&](const CheckpointEvent& event) { events.push_back(event.kind); }};
  const Solution begun = *Solver(modest).solve(position, query);
  REQUIRE((begun.value != Bounds{}));

  Evolving::key_change = 1;
  query.max_nodes = 0;
  CHECK((Solver(modest).solve(position, query)->value == begun.value));
  CHECK(events.back() == CheckpointEvent::resumed_in_part);
  query.max_nodes.reset();
  const Solution found = *Solver(modest).solve(position, query);
  for (std::size_t i = 0; i < truth.moves.size(); ++i)
    CHECK((found.moves[i].value == truth.moves[i].value));

  Evolving::score_change = 1;
  check_refuses(position, store->bytes, "for other rules");
}

}  // namespace
}  // namespace gamesolve::test
