#pragma once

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

/// Both values are seen from the side that moved, and `after` counts the move itself.
struct ReviewedMove {
  Position position;  ///< before the move
  std::string move;
  Valuation before{};
  Valuation after{};
  std::optional<std::string> best_move{};  ///< the move played, if none is better
  Judgement verdict = Judgement::unknown;
};

struct Review {
  std::vector<ReviewedMove> moves;  ///< in playing order
  Position last;
  Valuation last_value;
};

/// Judges every move, from the last to the first. `query.time` is for each position; after one that
/// it did not suffice for, those before get less and less, until one is solved again.
Result<Review> review_game(Solver& solver, const Record& record, const Query& query = {});

/// The value of each legal move of a solved position, as far as `limits` tell. Unlike Query::all,
/// it lets no hopeless move use up the nodes of the others.
Result<std::vector<MoveValuation>> survey_moves(Solver& solver, const Position& position,
                                                const Solution& solution, const Query& limits);

}  // namespace gamesolve::detail
