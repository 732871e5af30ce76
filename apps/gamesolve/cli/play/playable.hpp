#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "gamesolve/cli/terminal/board_view.hpp"
#include "gamesolve/cli/terminal/keys.hpp"
#include "gamesolve/core/setup.hpp"

namespace gamesolve::cli {

/// What a game in play may ask of its surroundings: a full screen, or plain lines.
class Host {
 public:
  using Work = std::function<void(const std::atomic<bool>& stop)>;

  virtual ~Host() = default;

  virtual void say(const std::string& sentence) = 0;
  /// Prints the board, unless it is on show all the time.
  virtual void show_board() = 0;
  /// Runs slow work, perhaps on another thread while the game is drawn. False if the player left
  /// meanwhile, which cuts the work short.
  virtual bool wait_for(const Work& work) = 0;
  /// Carries out a typed line: `save`, `quit`, `help`, or else one for Playable::obey.
  virtual void enter(std::string_view line) = 0;
};

/// A game in play. An error that one of these returns is shown, and play goes on.
class Playable {
 public:
  virtual ~Playable() = default;

  virtual bool over() const = 0;
  /// One line on how the game stands, or how it ended.
  virtual std::string status() const = 0;
  virtual terminal::BoardLook look() const = 0;
  virtual Setup setup() const = 0;
  /// What `play FILE` needs besides the file to go on from here.
  virtual std::string resume_flags() const { return {}; }

  /// Whether a move is due that is not the player's.
  virtual bool solver_to_move() const { return false; }
  /// Makes that move. An error here ends the game.
  virtual Result<void> move_solver(Host& /*host*/) { return {}; }

  /// What may be typed, in a line or two.
  virtual std::string commands() const = 0;
  virtual Result<void> obey(std::string_view line, Host& host) = 0;

  /// The keys of the full screen, in a line.
  virtual std::string keys() const = 0;
  /// For a click, `clicked` is the cell under it, if any.
  virtual Result<void> press(const terminal::Input& input, std::optional<Cell> clicked,
                             Host& host) = 0;
  /// What has been typed on the full screen so far, in a game that takes typing there.
  virtual std::optional<std::string> typing() const { return std::nullopt; }
  /// Whether the full screen stays up after the end, for moves to be taken back.
  virtual bool lingers() const { return false; }
};

}  // namespace gamesolve::cli
