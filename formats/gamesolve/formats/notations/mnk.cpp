#include "gamesolve/formats/notations/mnk.hpp"

#include "gamesolve/formats/notations/psq.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::mnk {
namespace {

std::string write_moves(const std::vector<std::string>& moves, const Position& /*reached*/) {
  return detail::joined(moves, " ");
}

}  // namespace

Notation notation() {
  return {.line_example = "b2 a1", .move_example = "c3", .write_moves = write_moves};
}

Notation gomoku_notation() {
  return {.line_example = "h8 h9 i9",
          .move_example = "g7",
          .write_moves = write_moves,
          .recognises_file = recognises_psq,
          .read_file = read_psq};
}

}  // namespace gamesolve::mnk
