#include "gamesolve/games/chess/chess.hpp"

#include "gamesolve/games/chess/hints.hpp"
#include "gamesolve/search/make_game.hpp"

namespace gamesolve::chess {
namespace {

Result<Record> open(const Game::Info& info, const Setup& setup) {
  if (!setup.rows.empty() || (!setup.option("castling") && !setup.option("en-passant"))) {
    return open_with<Hints>(info, setup);
  }
  // These options belong to a board, so the start is read like any other.
  Setup drawn = setup;
  drawn.rows = Rules::write(Rules::start()).rows;
  return open_with<Hints>(info, drawn);
}

}  // namespace

Game game() {
  GameInfo info{
      .name = "chess",
      .summary = "Chess: mate problems and endgames",
      .players = {"white", "black"},
      .options = {{"castling", "The castling rights that remain, as in FEN", "KQkq"},
                  {"en-passant", "The square that a pawn has just passed over", "e6"},
                  {"halfmove-clock", "Plies since the last capture or pawn move", "0", true},
                  {"move-number", "The number of the move to be made, as in FEN", "1", true},
                  {.name = "draws",
                   .help = "Whether fifty moves and repetition draw",
                   .example = "fide",
                   .choices = {"fide", "none"}},
                  {"plies-left", "Plies until the game is tied", "400", true}},
      .cells = {.symbols = ".PpNnBbRrQqKk", .aliases = {{"0-_", '.'}}, .case_matters = true},
      .wins_are_mates = true,
  };
  return {std::move(info), open};
}

}  // namespace gamesolve::chess
