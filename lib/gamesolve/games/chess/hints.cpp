#include "gamesolve/games/chess/hints.hpp"

#include <algorithm>
#include <bit>

#include "gamesolve/games/chess/mate_cost.hpp"
#include "gamesolve/games/chess/short_mates.hpp"

namespace gamesolve::chess {
namespace {

constexpr Step one_ply{false, 1};

/// A side mates only on its own move, so missing one mate puts it off by two plies.
Verdict<Move> verdict_of(std::optional<Move> mate, int plies) {
  return mate ? Verdict<Move>{win_in(plies), *mate} : Verdict<Move>{win_in(plies + 2)};
}

}  // namespace

Bounds Hints::score_range(const Board& board) {
  return {can_ever_mate(board, board.theirs) ? loss_in(2) : 0,
          can_ever_mate(board, board.ours) ? win_in(1) : 0};
}

Verdict<Move> Hints::expand(const Board& board, Score target, Nodes& children) {
  if (target > win_in(3)) return verdict_of(mate_in_one(board), 1);
  if (target > win_in(5)) return verdict_of(mate_in_two(board), 3);
  if (target > loss_in(4) && target <= loss_in(6)) {
    const std::optional<Move> escape = escape_from_mate_in_two(board);
    return escape ? Verdict<Move>{loss_in(6), *escape} : Verdict<Move>{loss_in(4)};
  }

  Verdict<Move> verdict;
  for (const Move move : legal_moves(board)) {
    Child<Board, Move>& child = children.append();
    child = {play(board, move), move, one_ply, 0};
    Bounds later = score_range(child.state);
    if (const std::optional<Score> over = result(child.state)) {
      later = Bounds::exactly(*over * win_in(0));
    } else if (target <= 0) {
      later = later & (mate_in_one(child.state) ? Bounds{win_in(1)} : Bounds{.upper = win_in(3)});
    }
    const Bounds known = one_ply.back(later);
    if (!known.decide(target)) continue;
    children.truncate(children.size() - 1);
    if (known.lower >= target) return {known.lower, move};
    verdict.score = std::max(verdict.score, known.upper);
  }
  return verdict;
}

int Hints::move_code(const Board& /*board*/, Move move) {
  return (move.from * 64 + move.to + 211 * static_cast<int>(move.becomes)) % 1021;
}

ProofCost Hints::proof_cost(const Board& board, Score target) {
  return built_in_costs().cost(board, target);
}

void Hints::order(const Board& /*board*/, Score target, Nodes& children) {
  for (auto& child : children) {
    // The bits of a positive float rise with its value.
    child.priority = -std::bit_cast<int>(proof_cost(child.state, one_ply.forward(target)).disproof);
  }
}

}  // namespace gamesolve::chess
