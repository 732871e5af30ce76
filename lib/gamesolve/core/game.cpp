#include "gamesolve/core/game.hpp"

#include <algorithm>
#include <utility>

#include "gamesolve/core/broken_rules.hpp"
#include "gamesolve/core/first_player.hpp"
#include "gamesolve/core/history.hpp"
#include "gamesolve/core/rules.hpp"

namespace gamesolve {

Record Record::leading_to(const Position& position) {
  Record record(position);
  const detail::History* past = position.history();
  if (past == nullptr || !past->has_repeated) return record;
  for (; past->earlier; past = past->earlier.get()) record.moves.push_back(past->move);
  std::ranges::reverse(record.moves);
  record.first =
      Position(past->state, std::nullopt, std::make_shared<const detail::History>(*past));
  if (position.is_counter_stated()) {
    record.first = record.first.with_plies_left(*position.plies_left() +
                                                static_cast<int>(record.moves.size()));
  }
  return record;
}

std::vector<Position> Record::positions() const {
  std::vector<Position> all = {first};
  for (const std::string& move : moves) {
    all.back() = all.back().played_on();
    all.push_back(*all.back().after(move));
  }
  return all;
}

Record Record::with_plies_left(int plies) const {
  const auto from_first = plies + std::ssize(moves);
  if (from_first > max_plies_left) return leading_to(position.with_plies_left(plies));
  Record stated = *this;
  stated.first = first.with_plies_left(static_cast<int>(from_first));
  stated.position = position.with_plies_left(plies);
  return stated;
}

Result<Record> Record::after(std::string_view move) const {
  auto next = position.play(move);
  if (!next) return next.error();
  Record longer = *this;
  longer.moves.push_back(std::move(next->move));
  longer.position = std::move(next->position);
  return longer;
}

Setup Record::setup() const {
  Setup setup = first.setup();
  for (const std::string& move : moves) setup.moves.push_back({move});
  setup.comments = comments;
  return setup;
}

Game::Game(GameInfo info, Opener opener)
    : info_(std::make_shared<const GameInfo>(std::move(info))), opener_(std::move(opener)) {}

Result<Record> Game::open(const Setup& setup) const try {
  if (setup.option(detail::o_began) == nullptr) return opener_(info_, setup);
  GameInfo info = *info_;
  std::swap(info.players[0], info.players[1]);
  info.options.push_back({std::string(detail::o_began)});
  Setup exchanged = setup;
  exchanged.turn.reset();
  for (std::vector<Token>& row : exchanged.rows) {
    for (Token& cell : row) detail::exchange_x_and_o(cell.text);
  }
  Result<Record> record = opener_(std::make_shared<const GameInfo>(info), exchanged);
  const Result<void> turn =
      record ? detail::check_turn(info, setup, record->first.turn()) : Result<void>();
  return turn ? record : turn.error();
} catch (const BrokenRules& broken) {
  return Error{broken.what()};
}

Game Game::trusted() const {
  GameInfo info = *info_;
  info.trusted = true;
  return {std::move(info), opener_};
}

Result<Position> Game::start(const Options& options) const {
  auto record = open({.game = info_->name, .options = options});
  if (!record) return record.error();
  return std::move(record->position);
}

}  // namespace gamesolve
