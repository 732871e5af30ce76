#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "gamesolve/core/position.hpp"

namespace gamesolve {

/// A position and how it came about.
struct Record {
  Position first;
  std::vector<std::string> moves;  ///< canonical names, played from `first`
  Position position;               ///< after them
  std::vector<std::string> comments;
  std::vector<Error> warnings;  ///< what was mended while reading

  explicit Record(const Position& start) : first(start), position(start) {}

  /// The position with no more of its past than bears on its outcome.
  static Record leading_to(const Position& position);

  /// `first`, and the position after each move. Only the last can be a finished game.
  std::vector<Position> positions() const;
  /// The same game with the turn counter stated, so that `position` has so many plies left.
  Record with_plies_left(int plies) const;
  Result<Record> after(std::string_view move) const;
  /// `first`, the moves and the comments.
  Setup setup() const;
};

/// A two-player game of any kind. Made by make_game in gamesolve/make_game.hpp.
class Game {
 public:
  using Info = std::shared_ptr<const GameInfo>;
  using Opener = std::function<Result<Record>(const Info&, const Setup&)>;

  Game(GameInfo info, Opener opener);

  const GameInfo& info() const { return *info_; }
  /// Validates the options and the board, then plays the moves.
  Result<Record> open(const Setup& setup) const;
  /// The starting position: `start({{"size", "6x5"}})`.
  Result<Position> start(const Options& options = {}) const;
  /// The same game with GameInfo::trusted set.
  Game trusted() const;

 private:
  Info info_;
  Opener opener_;
};

}  // namespace gamesolve
