#include "gamesolve/formats/catalog.hpp"
#if __has_include("gamesolve/formats/games/connect4.hpp") && \
                  __has_include("gamesolve/games/connect4/connect4.hpp")
#include "gamesolve/formats/games/connect4.hpp"
#include "gamesolve/games/connect4/connect4.hpp"
#endif
#if __has_include("gamesolve/formats/games/mnk.hpp") && __has_include("gamesolve/games/mnk/mnk.hpp")
#include "gamesolve/formats/games/mnk.hpp"
#include "gamesolve/games/mnk/mnk.hpp"
#endif
#if __has_include("gamesolve/formats/games/othello.hpp") && \
                  __has_include("gamesolve/games/othello/othello.hpp")
#include "gamesolve/formats/games/othello.hpp"
#include "gamesolve/games/othello/othello.hpp"
#endif
#if __has_include("gamesolve/formats/games/kalah.hpp") && \
                  __has_include("gamesolve/games/kalah/kalah.hpp")
#include "gamesolve/formats/games/kalah.hpp"
#include "gamesolve/games/kalah/kalah.hpp"
#endif
#include "gamesolve/formats/games/checkers.hpp"
#include "gamesolve/games/checkers/checkers.hpp"
#include "gamesolve/formats/games/chess.hpp"
#include "gamesolve/games/chess/chess.hpp"
#if __has_include("gamesolve/formats/games/minesweeper.cpp")
#include "gamesolve/formats/games/minesweeper.hpp"
#endif
#include "gamesolve/formats/games/minefield.hpp"
#if __has_include("gamesolve/formats/games/bowling.hpp")
#include "gamesolve/formats/games/bowling.hpp"
#endif

namespace gamesolve {

const Catalog& standard_catalog() {
  static const Catalog catalog = [] {
    Catalog games;
#if __has_include("gamesolve/formats/games/connect4.hpp") && \
                  __has_include("gamesolve/games/connect4/connect4.hpp")
    games.add(connect4::game(), connect4::notation());
#endif
#if __has_include("gamesolve/formats/games/mnk.hpp") && __has_include("gamesolve/games/mnk/mnk.hpp")
    games.add(mnk::tictactoe(), mnk::notation());
    games.add(mnk::game(), mnk::notation());
    games.add(mnk::gomoku(), mnk::gomoku_notation());
#endif
#if __has_include("gamesolve/formats/games/othello.hpp") && \
                  __has_include("gamesolve/games/othello/othello.hpp")
    games.add(othello::game(), othello::notation());
#endif
#if __has_include("gamesolve/formats/games/kalah.hpp") && \
                  __has_include("gamesolve/games/kalah/kalah.hpp")
    games.add(kalah::game(), kalah::notation());
#endif
    games.add(checkers::game(), checkers::notation());
    games.add(chess::game(), chess::notation());
#if __has_include("gamesolve/formats/games/minesweeper.cpp")
    games.add(minesweeper::solo_game());
#endif
    games.add(minefield::solo_game());
#if __has_include("gamesolve/formats/games/bowling.hpp")
    games.add(bowling::solo_game());
#endif
    return games;
  }();
  return catalog;
}

}  // namespace gamesolve
