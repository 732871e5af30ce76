#pragma once

#include <array>

#include "gamesolve/core/random.hpp"
#include "gamesolve/games/othello/hints.hpp"

namespace gamesolve::othello::training {

inline constexpr int fewest_empties = 7;

/// A game's board at each number of empty squares, with a mover that can move. It is blank where
/// the game had ended.
using Line = std::array<Board, 61>;

/// Plays a game that stays close until `careless_from` squares are empty. From there one side often
/// plays at random, as it does in most of a search tree.
inline Line play_game(const HintedRules& rules, int careless_from, Random& random) {
  constexpr int random_opening = 8;
  Line line{};
  const Player careless = random.below(2) == 0 ? Player::first : Player::second;
  for (Rules::State state = rules.start(); !rules.result(state);) {
    if (state.legal == 0) state = rules.play(state, Rules::pass);
    const int empties = rules.empties(state);
    line[empties] = state.board;
    if (empties <= fewest_empties) break;

    const Rules::Moves moves = rules.legal_moves(state);
    const bool may_err = empties <= careless_from ? state.turn == careless
                                                  : rules.evaluate(state) > 8 * evaluation_scale;
    Rules::State next = rules.play(state, moves[random.below(moves.size())]);
    if (empties <= 60 - random_opening && !(may_err && random.below(2) == 0)) {
      int least = max_score;
      for (const Rules::Move move : moves) {
        const Rules::State tried = rules.play(state, move);
        const int value = rules.evaluate(tried) + random.below(3 * evaluation_scale);
        if (value < least) {
          least = value;
          next = tried;
        }
      }
    }
    state = next;
  }
  return line;
}

}  // namespace gamesolve::othello::training
