#pragma once

#include "gamesolve/analysis/review.hpp"
#include "gamesolve/formats/records/annotations.hpp"

// Between a review and the tags and notes of its record.
namespace gamesolve::detail {

/// Takes the players' names from the tags.
void name_players(Review& review, const Annotations& annotations);

/// Adds a mark, the verdict and the better line to each move that has a fault.
void annotate(Annotations& annotations, const Review& review);

}  // namespace gamesolve::detail
