#include <doctest/doctest.h>

#include <filesystem>

#include "gamesolve/analysis/play/choice.hpp"
#include "gamesolve/analysis/play/match.hpp"
#include "gamesolve/analysis/play/move_picker.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/formats/text/files.hpp"

namespace gamesolve::play {
namespace {

using Moves = std::vector<std::string>;

Record record_of(const std::string& game, const std::string& line) {
  const auto saved = detail::read_position_line(**standard_catalog().find(game), {line});
  REQUIRE(saved);
  return *saved->record;
}

/// The two-player samples that are not over, by path.
std::map<std::string, Position> samples() {
  std::map<std::string, Position> found;
  for (const auto& file : std::filesystem::recursive_directory_iterator("samples")) {
    if (file.path().extension() != ".game") continue;
    const auto saved =
        detail::read_saved_game(standard_catalog(), *detail::read_bytes(file.path()));
    if (saved && saved->record && !saved->record->position.ending()) {
      found.emplace(file.path(), saved->record->position);
    }
  }
  return found;
}

Solver small_solver() {
  return Solver({.memory = 16 << 20, .threads = 1});
}

Outcome outcome_for(Player side, const Position& finished) {
  const std::optional<Player> winner = finished.ending()->winner;
  return !winner ? Outcome::tie : winner == side ? Outcome::win : Outcome::loss;
}

struct Played {
  std::optional<Outcome> announced;  ///< the best that the solver ever claimed
  Outcome got = Outcome::loss;
};

Played play_out(Solver& solver, Position position, Player side, Strength own, Strength other,
                const Query& limits, Random& random) {
  Played played;
  while (!position.ending()) {
    const bool ours = position.turn() == side;
    const auto choice = choose_move(solver, position, ours ? own : other, limits, random);
    REQUIRE(choice);
    if (ours) played.announced = std::max(played.announced, choice->valuation.outcome);
    position = *position.after(choice->move);
  }
  played.got = outcome_for(side, position);
  return played;
}

TEST_CASE("at full strength the solver never gets less than it announced") {
  Random random(1);
  Solver solver = small_solver();
  int games_with_a_claim = 0;
  for (const auto& sample : samples()) {
    INFO(sample.first);
    const Position& position = sample.second;
    for (int game = 0; game < 4; ++game) {
      const Player side = game % 2 == 0 ? position.turn() : opponent(position.turn());
      const Played played = play_out(solver, position, side, Strength::perfect, Strength::random,
                                     {.max_nodes = 20'000}, random);
      if (!played.announced) continue;
      ++games_with_a_claim;
      CHECK(played.got >= *played.announced);
    }
  }
  CHECK(games_with_a_claim >= 2 * std::ssize(samples()));
}

TEST_CASE("the weak strengths can be beaten, and claim nothing") {
  Random random(2);
  Solver solver = small_solver();
  const Position start = record_of("tictactoe", "start").position;
  const auto losses = [&](Strength strength) {
    int lost = 0;
    for (int game = 0; game < 60; ++game) {
      const Played played =
          play_out(solver, start, Player::second, strength, Strength::hard, {}, random);
      CHECK(played.announced.has_value() == (strength == Strength::perfect));
      lost += int{played.got == Outcome::loss};
    }
    return lost;
  };
  const int careless = losses(Strength::random);
  const int middling = losses(Strength::medium);
  CHECK(careless > middling);
  CHECK(middling > 0);
  CHECK(losses(Strength::perfect) == 0);
}

TEST_CASE("a move that cannot be proven in time is still sensible") {
  Random random(3);
  Solver solver({.memory = 1 << 20, .threads = 1, .use_stored = false});
  const Position threatened = record_of("connect4", "17171").position;
  const auto choice =
      choose_move(solver, threatened, Strength::perfect, {.max_nodes = 500}, random);
  REQUIRE(choice);
  CHECK(choice->move == "1");
  CHECK(!choice->valuation.outcome);
}

TEST_CASE("undo goes back to the player's own turn, into a saved game's moves too") {
  Match match(*record_of("connect4", "start").after("1")->after("2"));
  REQUIRE(match.play("3"));
  CHECK(!match.play("9"));
  const auto first = [](Player player) { return player == Player::first; };
  CHECK(match.undo(first) == Moves{"3"});
  CHECK(match.undo(first) == Moves{"1", "2"});
  CHECK(match.undo(first).empty());
  CHECK(match.position() == match.record().first);
}

TEST_CASE("every move of every sample can be made by pointing") {
  for (const auto& sample : samples()) {
    const Position& position = sample.second;
    for (const std::string& move : position.legal_moves()) {
      INFO(sample.first, " ", move);
      MovePicker picker(position);
      std::vector<Cell> cells = position.move_cells(move);
      Moves offered;
      for (const Cell cell : cells) offered = *picker.point_at(cell);
      if (offered.empty()) offered = *picker.point_at(cells.empty() ? Cell{} : cells.back());
      CHECK(std::ranges::count(offered, move) == 1);
    }
  }
}

TEST_CASE("any tile of a column plays it, and a full one is explained") {
  MovePicker picker(record_of("connect4", "111111").position);
  CHECK(*picker.point_at({Row{0}, Column{3}}) == Moves{"4"});
  CHECK(picker.point_at({Row{0}, Column{0}}).error().message.find("full") != std::string::npos);
}

TEST_CASE("a piece is picked up, let go, changed and promoted") {
  MovePicker picker(record_of("chess", "7k/P7/8/8/8/8/8/K7 w - - 0 1").position);
  const Cell king{Row{7}, Column{0}};
  const Cell pawn{Row{1}, Column{0}};
  CHECK(picker.point_at({Row{4}, Column{4}}).error().message == "no legal move starts on e4");
  CHECK(picker.point_at(king)->empty());
  CHECK(picker.targets().size() == 3);
  CHECK(picker.point_at({Row{4}, Column{4}}).error().message == "no legal move goes from a1 to e4");
  CHECK(picker.point_at(king)->empty());
  CHECK(picker.path().empty());
  CHECK(picker.point_at(king)->empty());
  CHECK(picker.point_at(pawn)->empty());
  CHECK(picker.point_at({Row{0}, Column{0}})->size() == 4);
}

}  // namespace
}  // namespace gamesolve::play
