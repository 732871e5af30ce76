#include "gamesolve/formats/notations/kalah.hpp"

namespace gamesolve::kalah {

Notation notation() {
  return {.line_example = "4 4 4 0 / 4 4 4 0 south", .move_example = "3"};
}

}  // namespace gamesolve::kalah
