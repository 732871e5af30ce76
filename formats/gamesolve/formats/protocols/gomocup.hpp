#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/game.hpp"
#include "gamesolve/core/limits.hpp"

// The protocol of the Piskvork manager and the Gomocup tournament.
namespace gamesolve::gomocup {

inline constexpr std::string_view game_name = "gomoku";

enum class Stone { none, own, opponents };
using Board = Grid<Stone>;

struct Placement {
  Cell cell;
  Stone stone;
};

/// What INFO has said. Nothing stands for no limit.
struct Settings {
  std::optional<Seconds> turn_time, match_time, time_left;
  std::optional<std::uint64_t> max_memory, max_nodes;
  std::optional<int> max_depth, threads;
  int rule = 0;  ///< a sum of 1 for exactly five, 2 for continuous, 4 for renju and 8 for caro
};

enum class Verb { start, restart, begin, turn, board, play, takeback, about, end, unknown };

struct Command {
  Verb verb = Verb::unknown;
  Size size{};                      ///< for START and RECTSTART
  std::vector<Placement> stones{};  ///< for TURN, BOARD, PLAY and TAKEBACK
};

/// Gathers lines into commands. BOARD takes those up to DONE.
class Reader {
 public:
  /// Nothing if no answer is due: after an empty line, after INFO, and within BOARD. A malformed
  /// command is an error.
  std::optional<Result<Command>> read(std::string_view line);

  Settings settings;

 private:
  void read_info(std::string_view key, std::string_view value);
  void read_stone(std::string_view line);

  std::optional<Result<Command>> open_;  ///< the command that waits for its DONE
};

/// The board with these stones too. Stone::none takes one away.
Result<Board> placed(Board board, const std::vector<Placement>& stones);

/// The position in which the owner of Stone::own is to move.
Result<Position> position_of(const Game& game, const Board& board, int rule);

/// `x,y`, counted from 0 at the top left.
std::string write_cell(Cell cell);

}  // namespace gamesolve::gomocup
