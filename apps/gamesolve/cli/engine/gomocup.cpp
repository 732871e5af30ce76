#include "gamesolve/formats/protocols/gomocup.hpp"

#include <algorithm>

#include "gamesolve/cli/engine/protocols.hpp"
#include "gamesolve/formats/text/escape.hpp"

namespace gamesolve::cli {
namespace {

using gomocup::Verb;

/// The manager's limit is on the whole process, and the solver's cap only on its tables.
std::size_t table_memory(std::uint64_t limit) {
  constexpr std::uint64_t mebibyte = 1 << 20;
  constexpr std::uint64_t program = 16 * mebibyte;
  return std::max((limit - std::min(limit, program)) / 4 * 3, mebibyte);
}

class GomocupEngine {
 public:
  GomocupEngine(Client& client, const Game& game, const EngineOptions& options)
      : client_(client), game_(game), options_(options) {}

  void run() {
    while (const auto line = client_.receive()) {
      const std::optional<Result<gomocup::Command>> command = reader_.read(*line);
      if (!command) continue;
      if (*command && (*command)->verb == Verb::end) return;
      const Result<std::string> reply = *command ? obey(**command) : command->error();
      client_.send(reply ? *reply : "ERROR " + detail::printable(reply.error().message));
    }
  }

 private:
  Result<std::string> obey(const gomocup::Command& command) {
    const Verb verb = command.verb;
    if (verb == Verb::unknown) return std::string("UNKNOWN command");
    if (verb == Verb::about)
      return "name=\"" + client_.engine_name() + "\", version=\"" GAMESOLVE_VERSION "\"";
    if (verb == Verb::start) return start(command.size);
    if (!board_) return Error{"START must come first"};
    if (verb == Verb::restart) return start(board_->size());

    const Result<gomocup::Board> board = gomocup::placed(
        verb == Verb::board ? gomocup::Board(board_->size()) : *board_, command.stones);
    if (!board) return board.error();
    if (verb != Verb::play && verb != Verb::takeback) return move_on(*board);
    board_ = *board;
    return verb == Verb::play ? gomocup::write_cell(command.stones.front().cell) : "OK";
  }

  Result<std::string> start(Size size) {
    const Result<Position> empty = game_.start({{"size", to_string(size)}});
    if (!empty) return empty.error();
    // A first game's time_left may come before START.
    if (board_) reader_.settings.time_left = reader_.settings.match_time;
    board_ = gomocup::Board(size);
    return std::string("OK");
  }

  Result<std::string> move_on(const gomocup::Board& board) {
    gomocup::Settings& settings = reader_.settings;
    const MoveRequest request{{settings.turn_time, settings.time_left},
                              {settings.max_depth, settings.max_nodes}};
    const Result<Position> position = gomocup::position_of(game_, board, settings.rule);
    if (!position) return position.error();
    if (position->ending()) return Error{"the game is over"};

    EngineOptions options = options_;
    options.solver.threads = std::min(settings.threads.value_or(options.solver.threads), 1024);
    if (settings.max_memory)
      options.solver.memory = std::min(options.solver.memory, table_memory(*settings.max_memory));
    const Cell cell = position->move_cells(driver_.think(*position, request, options)).front();
    board_ = board.replaced(cell, gomocup::Stone::own);
    // For a manager that does not send time_left before each move.
    if (settings.time_left)
      settings.time_left = std::max(*settings.time_left - request.clock.elapsed(), Seconds(0));
    return gomocup::write_cell(cell);
  }

  Client& client_;
  const Game& game_;
  const EngineOptions& options_;
  gomocup::Reader reader_;
  std::optional<gomocup::Board> board_;
  Driver driver_;
};

}  // namespace

void speak_gomocup(Client& client, const EngineGame& game, const EngineOptions& options) {
  GomocupEngine(client, game.game, options).run();
}

}  // namespace gamesolve::cli
