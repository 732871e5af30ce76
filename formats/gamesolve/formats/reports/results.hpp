#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/formats/text/csv.hpp"
#include "gamesolve/formats/text/json_writer.hpp"
#include "gamesolve/search/solver.hpp"

// A solution as people and programs read it.
namespace gamesolve::detail {

/// `win`, `tie`, `loss` or `unknown`.
std::string_view outcome_name(std::optional<Outcome> outcome);

/// N for mate in N moves and -N for being mated, in games whose wins are mates.
std::optional<int> mate_in(const Position& position, const Valuation& valuation);

/// Adds `outcome`, `plies`, `score` and whatever else is known to the open object.
void write_valuation(JsonWriter& json, const Position& position, const Valuation& valuation);

/// Adds a result's members to the open object. The query tells which were asked for.
void write_solution(JsonWriter& json, const Position& position, const Solution& solution,
                    const Query& query);

/// The header of the fields that write_solution adds to a row.
std::vector<std::string> solution_columns(const Query& query);
void write_solution(CsvWriter& csv, const Position& position, const Solution& solution,
                    const Query& query);

/// A phrase that names the winner: `X wins in 2 moves (3 plies)`, `a tie`.
std::string describe(const Position& position, const Valuation& valuation);

/// `X to move`, `Game over: O has won`.
std::string describe_status(const Position& position);

/// The board with the best move marked, the move, the outcome and the line. `mate` is the N of a
/// search for a mate in N.
std::string explain(const Position& position, const Solution& solution, bool colour = false,
                    std::optional<int> mate = {});

/// The value of `reason`; empty if there is none.
std::string_view reason_of(const Valuation& valuation);

}  // namespace gamesolve::detail
