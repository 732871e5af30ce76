#include "gamesolve/games/checkers/hints.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "gamesolve/games/checkers/geometry.hpp"
#include "gamesolve/games/checkers/network.hpp"

namespace gamesolve::checkers {
namespace {

constexpr Score no_move_left = -9000;

constexpr Squares rows(int first, int last) {
  return all_squares & (only(bit_of(4 * last + 4) + 1) - only(bit_of(4 * first + 1)));
}

Score strength(const Board& board, Player player) {
  constexpr Squares centre =
      rows(2, 5) & neighbours(neighbours(only(bit_of(15)) | only(bit_of(18))));
  const bool is_black = player == Player::first;
  const Squares men = board.pieces_of(player) & ~board.kings;
  const Squares kings = board.pieces_of(player) & board.kings;
  return 100 * std::popcount(men) + 140 * std::popcount(kings) +
         4 * std::popcount(men & (is_black ? rows(3, 6) : rows(1, 4))) +
         8 * std::popcount(men & (is_black ? rows(5, 6) : rows(1, 2))) +
         3 * std::popcount((men | kings) & centre);
}

/// Grows as the hunters close in.
Score closeness(Squares hunters, Squares quarry) {
  Score total = 0;
  for (int distance = 1; distance <= 5; ++distance) {
    quarry |= neighbours(quarry);
    if (distance > 1) total += 2 * std::popcount(hunters & quarry);
  }
  return total;
}

Score quiet_value(const Board& board) {
  if (!has_move(board)) return no_move_left;
  const Score lead = strength(board, board.turn) - strength(board, opponent(board.turn));
  // The side that is ahead gains by exchanges, and by bringing its kings to the enemy.
  const Score scaled = lead + 4 * lead / (std::popcount(board.ours | board.theirs) + 2);
  if (lead > 50) return scaled + closeness(board.ours & board.kings, board.theirs);
  if (lead < -50) return scaled - closeness(board.theirs & board.kings, board.ours);
  return scaled;
}

Score value_after_captures(const Board& board, Score floor, Score ceiling) {
  const bool captures = for_each_capture(board, [&](const Move& move) {
    if (floor >= ceiling) return;
    floor = std::max(floor, -value_after_captures(play(board, move), -ceiling, -floor));
  });
  return captures ? floor : quiet_value(board);
}

/// In hundredths of a man, once the forced captures have been played out. It is cruder than the
/// trained evaluation, and several times as quick.
Score material_lead(const Board& board) {
  return value_after_captures(board, no_move_left, -no_move_left);
}

/// The number of steps that the side to move may choose from; none if it must capture.
int choices(const Board& board) {
  return board.jumpers() == 0 ? step_count(board) : 0;
}

/// For a win of any length, by the side to move if it `attacks` and else by the other.
ProofCost foreseen_cost(const Board& board, bool attacks) {
  constexpr float trifle = 0.1F;
  if (!has_move(board)) return {1e9F, trifle};
  // One step of the search will find it in the tables.
  if (std::popcount(board.ours | board.theirs) <= EndgameHints::usual_pieces)
    return {trifle, trifle};
  ProofCost cost{std::numeric_limits<float>::max(), 0};
  const bool captures = for_each_capture(board, [&](const Move& move) {
    const ProofCost later = foreseen_cost(play(board, move), !attacks);
    cost = {std::min(cost.proof, later.disproof), cost.disproof + later.proof};
  });
  if (captures) return cost;

  const learning::Forecast own = trained_network()(board)[attacks ? 1 : 0];
  const learning::Forecast attack = attacks ? own : own.reversed();
  const auto power = [](float bits) { return std::exp2(std::clamp(bits, 0.0F, 80.0F)); };
  // The size of the proof over its chance. Holding has no size that is worth foreseeing.
  const float win = power(attack.success_work + learning::log_sum(0, -attack.log_odds));
  const float hold = power(learning::log_sum(0, attack.log_odds));
  return attacks ? ProofCost{win, hold} : ProofCost{hold, win};
}

}  // namespace

void Hints::order(const Board& /*board*/, Score /*target*/,
                  Children<Board, Move, Moves::capacity>& all) {
  // Few replies make a small proof.
  for (auto& child : all) child.priority = -material_lead(child.state) - 8 * choices(child.state);
}

ProofCost Hints::proof_cost(const Board& board, Score target) {
  if (target == 0 || target == 1) return foreseen_cost(board, target > 0);
  // The network knows no horizon, and within one it does not repay its time. A win takes a lead of
  // about a man, and a tie no worse a lag. Each man more doubles the odds.
  const Score surplus = material_lead(board) + (target > 0 ? -60 : 60);
  const float odds = std::exp2(static_cast<float>(std::clamp(surplus, -900, 900)) / 100);
  return {1 / odds, odds * static_cast<float>(1 + choices(board))};
}

}  // namespace gamesolve::checkers
