#include "gamesolve/core/game.hpp"

#include <utility>

namespace gamesolve {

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

Result<Record> Game::open(const Setup& setup) const {
  return opener_(info_, setup);
}

Result<Position> Game::start(const Options& options) const {
  auto record = open({.game = info_->name, .options = options});
  if (!record) return record.error();
  return std::move(record->position);
}

}  // namespace gamesolve
