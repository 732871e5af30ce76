#include "gamesolve/formats/reports/estimates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

double rounded(double number, double steps) {
  // Adding zero turns -0 into 0.
  return std::round(number * steps) / steps + 0.0;
}

}  // namespace

void write_estimate(JsonWriter& json, const std::optional<Estimate>& estimate) {
  if (!estimate) return;
  json.key("estimate").begin_object().field("move", estimate->move).field("line", estimate->line);
  json.field("depth", estimate->depth).field("expectation", rounded(estimate->expectation, 1000));
  if (estimate->score) json.field("score", rounded(*estimate->score, 10));
  json.end_object();
}

std::vector<std::string> estimate_columns() {
  return {"estimate_move", "estimate_depth", "estimate_expectation", "estimate_score"};
}

void write_estimate(CsvWriter& csv, const std::optional<Estimate>& estimate) {
  if (!estimate) {
    csv.plain("").plain("").plain("").plain("");
    return;
  }
  csv.text(estimate->move, !parse_integer(estimate->move)).number(estimate->depth);
  csv.plain(fmt::format("{:.3f}", estimate->expectation));
  csv.plain(estimate->score ? fmt::format("{:.1f}", rounded(*estimate->score, 10)) : "");
}

std::string describe(const Position& position, const Estimate& estimate) {
  const bool leads = estimate.expectation >= 0.5;
  const double share = leads ? estimate.expectation : 1 - estimate.expectation;
  const std::string& name =
      position.info().player_name(leads ? position.turn() : opponent(position.turn()));
  const int percent = std::min(static_cast<int>(std::lround(100 * share)), 99);
  std::string text = share < 0.55
                         ? "about even"
                         : fmt::format("{} {}, {}%", name,
                                       share < 0.85 ? "is better" : "is likely to win", percent);
  if (!estimate.score || share < 0.55) return text;
  return text + fmt::format(", by about {:.1f} {}", std::abs(*estimate.score),
                            plural_of(position.info().margin_unit));
}

void rank_moves(std::vector<MoveValuation>& moves) {
  const auto merit = [](const MoveValuation& move) {
    const double proven = move.outcome ? (static_cast<int>(*move.outcome) + 1) / 2.0 : 0.5;
    const double expectation = move.estimate ? move.estimate->expectation : proven;
    const bool by_margin = move.estimate && move.estimate->score;
    const double margin = by_margin ? *move.estimate->score : move.value.lower;
    return std::tuple(expectation,
                      move.outcome || by_margin || !move.estimate ? margin : move.estimate->value);
  };
  std::ranges::stable_sort(moves, std::greater{}, merit);
}

}  // namespace gamesolve::detail
