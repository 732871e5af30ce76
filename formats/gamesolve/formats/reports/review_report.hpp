#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/analysis/review.hpp"

// A review as people and programs read it.
namespace gamesolve::detail {

std::string_view verdict_name(Judgement verdict);

/// One JSON object a line, or a header and one row a line, for each move.
std::string review_json(const Review& review);
std::string review_csv(const Review& review);

/// The last board, a table of the moves and the summary.
std::string review_text(const Review& review, bool colour = false);

/// Sentences on the result, and on where it was decided.
std::vector<std::string> summarise(const Review& review);

}  // namespace gamesolve::detail
