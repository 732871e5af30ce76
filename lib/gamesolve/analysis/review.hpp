#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/core/game.hpp"
#include "gamesolve/search/solver.hpp"

namespace gamesolve::detail {

enum class Judgement {
  best,
  inaccuracy,  ///< the same outcome, but slower or by less
  blunder,     ///< a worse outcome
  unknown,
};

/// By the expectation that a move gives away, as estimates have it.
enum class EstimatedVerdict { good, inaccuracy, mistake, blunder };

/// Both values are seen from the side that moved, and `after` counts the move itself.
struct ReviewedMove {
  Position position;  ///< before the move
  std::string move;
  Valuation before{};
  Valuation after{};
  std::optional<std::string> best_move{};  ///< the move played, if none is better
  Judgement verdict = Judgement::unknown;
  std::optional<EstimatedVerdict> estimated_verdict{};  ///< only where `verdict` is unknown
  int number = 0;  ///< as a score sheet has it: it rises after the second side's move
};

struct Review {
  std::vector<ReviewedMove> moves;  ///< in playing order
  Position last;
  Valuation last_value;
  std::array<std::string, 2> players{};  ///< their names, where the record gives them
};

/// From 0 to 1: what is proven, or else estimated.
std::optional<double> expectation_of(const Valuation& value);

/// For each position of a review that is given no time: about a minute for a game of 40 moves.
inline constexpr Seconds usual_review_time{0.6};
inline constexpr Seconds spare_review_time{15};

/// Judges every move, from the last to the first. `query.time` is for each position, and what the
/// proof does not get goes to the estimate. `spare_time` is shared by the proofs that need more and
/// are likely to end.
Result<Review> review_game(Solver& solver, const Record& record, const Query& query = {},
                           Seconds spare_time = {});

/// The value of each legal move of a solved position, as far as `limits` tell. Unlike Query::all,
/// it lets no hopeless move use up the nodes of the others.
Result<std::vector<MoveValuation>> survey_moves(Solver& solver, const Position& position,
                                                const Solution& solution, const Query& limits);

}  // namespace gamesolve::detail
