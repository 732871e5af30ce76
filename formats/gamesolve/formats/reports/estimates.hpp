#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gamesolve/formats/text/csv.hpp"
#include "gamesolve/formats/text/json_writer.hpp"
#include "gamesolve/search/solver.hpp"

// Estimates, in every form apart from what is proven.
namespace gamesolve::detail {

/// The member `estimate`, if there is one.
void write_estimate(JsonWriter& json, const std::optional<Estimate>& estimate);

std::vector<std::string> estimate_columns();
/// Blank cells if there is none.
void write_estimate(CsvWriter& csv, const std::optional<Estimate>& estimate);

/// `X is better, 71%`, for an estimate of the position or of one of its moves.
std::string describe(const Position& position, const Estimate& estimate);

/// Sorts moves best first: by what is proven, and among the unproven by their estimates.
void rank_moves(std::vector<MoveValuation>& moves);

}  // namespace gamesolve::detail
