#pragma once

#include "gamesolve/games/dots/rules.hpp"

namespace gamesolve::dots {

/// The order of moves and the evaluation are left to a guide.
struct Hinted : Rules {
  static Result<Hinted> create(const Setup& setup) {
    const Result<Rules> rules = Rules::create(setup);
    if (!rules) return rules.error();
    return Hinted{*rules};
  }

  /// Neither the owners of boxes nor the name of the side to move bear on the rest of the game.
  static std::uint64_t table_key(const State& state) { return state.edges; }
  static Score banked(const State& state) { return lead(state); }

  /// At best, one side gets all the boxes that are left.
  Bounds bounds(const State& state, Score /*target*/) const {
    const int left = size().cells() - std::popcount(state.boxes[0] | state.boxes[1]);
    return {lead(state) - left, lead(state) + left};
  }

  /// Where a box is on offer, the best move takes it. Only where that opens the next box of a chain
  /// may it be better to hand both over.
  Score candidates(const State& state, Score /*target*/, MoveList<Rules>& moves) const {
    moves = legal_moves(state);
    std::uint64_t worth_a_look = 0;
    for (const Move edge : moves) {
      const auto others = [&](const Box& box) {
        return box.bit == 0 ? ~std::uint64_t{0} : box.edges & ~state.edges & ~(1ULL << edge);
      };
      const std::uint64_t first = others(beside(edge)[0]);
      const std::uint64_t second = others(beside(edge)[1]);
      if (first != 0 && second != 0) continue;
      if (!std::has_single_bit(first | second)) {
        worth_a_look = 1ULL << edge;
        break;
      }
      worth_a_look |= 1ULL << edge | first | second;
    }
    if (worth_a_look != 0) moves.clear();
    for (; worth_a_look != 0; worth_a_look &= worth_a_look - 1)
      moves.push_back(static_cast<Move>(std::countr_zero(worth_a_look)));
    return -max_score;
  }
};

}  // namespace gamesolve::dots
