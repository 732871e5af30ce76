#pragma once

#include <string>

#include "gamesolve/analysis/review.hpp"

namespace gamesolve::detail {

/// An SVG plot of the first player's value after each ply. Each ply has a `data-step` group.
std::string plot_review(const Review& review);

/// The CSS classes of a move's verdict.
std::string verdict_style(const ReviewedMove& played);

}  // namespace gamesolve::detail
