#pragma once

#include "gamesolve/formats/notation.hpp"

namespace gamesolve::othello {

/// The Generic Game Format of the game servers and of NBoard. Evaluations and times are skipped.
RecordFormat ggf_format();

/// The French federation's database, with names from WTHOR.JOU and WTHOR.TRN if they lie beside it.
RecordFormat wthor_format();

/// A board as GGF and its servers write it, without the brackets: `8 ---O*--- ... *`.
Result<void> read_ggf_board(const Token& board, Setup& setup);

/// The game, made once, for the readers that replay moves.
const Game& othello();

}  // namespace gamesolve::othello
