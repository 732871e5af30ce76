#include "gamesolve/formats/notations/mnk.hpp"

#include "gamesolve/formats/notations/psq.hpp"
#include "gamesolve/formats/notations/sgf.hpp"
#include "gamesolve/formats/notations/squares.hpp"

namespace gamesolve::mnk {

Notation notation() {
  Notation mnk = square_notation("b2 a1", "c3");
  mnk.either_may_begin = true;
  return mnk;
}

Notation gomoku_notation() {
  Notation gomoku = notation();
  gomoku.line_example = "h8 h9 i9";
  gomoku.move_example = "g7";
  gomoku.formats = {psq_format(), sgf_format()};
  return gomoku;
}

}  // namespace gamesolve::mnk
