#include "gamesolve/formats/bowling/solo_game.hpp"
#include "gamesolve/formats/catalog.hpp"
#include "gamesolve/formats/minefield/solo_game.hpp"
#include "gamesolve/formats/minesweeper/solo_game.hpp"
#include "gamesolve/formats/notations/checkers.hpp"
#include "gamesolve/formats/notations/chess.hpp"
#include "gamesolve/formats/notations/connect4.hpp"
#include "gamesolve/formats/notations/kalah.hpp"
#include "gamesolve/formats/notations/mnk.hpp"
#include "gamesolve/formats/notations/othello.hpp"
#include "gamesolve/formats/notations/squares.hpp"
#include "gamesolve/games/checkers/checkers.hpp"
#include "gamesolve/games/chess/chess.hpp"
#include "gamesolve/games/connect4/connect4.hpp"
#include "gamesolve/games/dots/dots.hpp"
#include "gamesolve/games/hex/hex.hpp"
#include "gamesolve/games/kalah/kalah.hpp"
#include "gamesolve/games/mnk/mnk.hpp"
#include "gamesolve/games/othello/othello.hpp"
#include "gamesolve/games/ultimate/ultimate.hpp"

namespace gamesolve {

const Catalog& standard_catalog() {
  static const Catalog catalog = [] {
    Catalog games;
    games.add(connect4::game(), connect4::notation());
    games.add(mnk::tictactoe(), mnk::notation());
    games.add(mnk::game(), mnk::notation());
    games.add(mnk::gomoku(), mnk::gomoku_notation());
    games.add(othello::game(), othello::notation());
    games.add(kalah::game(), kalah::notation());
    games.add(checkers::game(), checkers::notation());
    games.add(chess::game(), chess::notation());
    games.add(dots::game(), square_notation("b7 a6", "c6"));
    games.add(hex::game(), square_notation("f6 e7", "g5"));
    games.add(ultimate::game(), square_notation("e5 d6", "b8"));
    games.add(minesweeper::solo_game());
    games.add(minefield::solo_game());
    games.add(bowling::solo_game());
    games.trust_all();  // tests/games runs selftest() on each
    return games;
  }();
  return catalog;
}

}  // namespace gamesolve
