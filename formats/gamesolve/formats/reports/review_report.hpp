#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/analysis/review.hpp"

// A review as people and programs read it.
namespace gamesolve::detail {

std::string_view verdict_name(Judgement verdict);
std::string_view verdict_name(EstimatedVerdict verdict);
/// The proven verdict or else the estimated one, which has `~` before it.
std::string verdict_text(const ReviewedMove& played);
/// The move that is proven best or better, or else with `~` the one that is estimated to be.
std::string advice_text(const ReviewedMove& played);
/// `12. Nf3` or `12... Nf6` in the games whose records number their moves, and else the move.
std::string numbered_move(const ReviewedMove& played);
/// Short enough for two to stand in one row: `X wins in 5`, `tie`, `~white 71%`.
std::string brief(const Position& position, const Valuation& value);

/// One JSON object a line, or a header and one row a line, for each move.
std::string review_json(const Review& review);
std::string review_csv(const Review& review);

/// The last board, a table of the moves and the summary.
std::string review_text(const Review& review, bool colour = false);

/// Sentences on the result, and on where it was decided.
std::vector<std::string> summarise(const Review& review);

}  // namespace gamesolve::detail
