#pragma once

#include "gamesolve/core/random.hpp"
#include "gamesolve/games/othello/weights.hpp"

namespace gamesolve::othello::training {

/// Plays so many games with the evaluation as it is, and fits it anew to the solver's values for
/// their positions.
void fit_evaluation(Weights& weights, int games, Random& random);

/// Fits the move order to the sizes of the proofs that moves lead to, in searches of so many
/// positions.
void fit_move_order(Weights& weights, int positions, Random& random);

/// A move order to begin with: a good estimate and few replies.
void guess_move_order(MoveOrder& order);

}  // namespace gamesolve::othello::training
