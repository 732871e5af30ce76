#include "gamesolve/games/mnk/mnk.hpp"
#include "gamesolve/games/mnk/rules.hpp"
#include "gamesolve/search/make_game.hpp"

namespace gamesolve::mnk {
namespace {

struct TicTacToe : Rules<1> {
  TicTacToe() : Rules({3, 3}, 3) {}
};

}  // namespace

Game tictactoe() {
  return make_game<TicTacToe>({.name = "tictactoe", .summary = "Three in a row on a 3x3 board"});
}

}  // namespace gamesolve::mnk
