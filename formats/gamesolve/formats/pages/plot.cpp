#include "gamesolve/formats/pages/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "gamesolve/formats/reports/review_report.hpp"
#include "gamesolve/formats/text/escape.hpp"

namespace gamesolve::detail {
namespace {

constexpr double width = 480;
constexpr double height = 170;
constexpr double middle = height / 2;
constexpr double reach = 60;  ///< from the middle to the best value

/// Above zero if the first player wins, and further from it for a bigger or a quicker win.
std::optional<double> advantage(const Position& position, const Valuation& value) {
  if (!value.outcome) return std::nullopt;
  const int sign = static_cast<int>(*value.outcome) * (position.turn() == Player::first ? 1 : -1);
  if (position.scoring() != Scoring::outcome) {
    return sign * std::min(std::abs(value.value.lower), std::abs(value.value.upper));
  }
  constexpr double half_life = 10;
  return sign * (value.plies ? half_life / (half_life + *value.plies) : 0.25);
}

struct Point {
  std::optional<double> value;  ///< from -1 to 1
  bool is_proven;
};

/// Even the least proven win stands clear of a tie, and of every estimate.
std::vector<Point> points_of(const Review& review) {
  std::vector<Point> points;
  const auto add = [&](const Position& position, const Valuation& value) {
    points.push_back({advantage(position, value), value.outcome.has_value()});
    if (value.outcome || !value.estimate) return;
    points.back().value =
        (2 * value.estimate->expectation - 1) * (position.turn() == Player::first ? 1 : -1);
  };
  for (const ReviewedMove& played : review.moves) add(played.position, played.before);
  add(review.last, review.last_value);
  double most = 1;
  double least_win = 0.15;
  for (const Point& point : points) {
    if (point.is_proven) most = std::max(most, std::abs(*point.value));
    if (!point.is_proven && point.value) least_win = 0.8;
  }
  for (auto& [value, is_proven] : points) {
    if (value.value_or(0) == 0) continue;
    value = is_proven ? *value / most * (1 - least_win) + std::copysign(least_win, *value)
                      : *value * least_win;
  }
  return points;
}

}  // namespace

std::string verdict_style(const ReviewedMove& played) {
  if (!played.estimated_verdict) return std::string(verdict_name(played.verdict));
  return "estimated " + std::string(verdict_name(*played.estimated_verdict));
}

std::string plot_review(const Review& review) {
  const std::vector<Point> points = points_of(review);
  const double stride = width / static_cast<double>(points.size());
  std::string proven_line;
  std::string estimated_line;
  std::string steps;
  std::string last;  // where the line has come to
  for (std::size_t ply = 0; ply < points.size(); ++ply) {
    const auto [value, is_proven] = points[ply];
    const double left = stride * static_cast<double>(ply);
    const double x = left + stride / 2;
    const double y = middle - reach * value.value_or(0);
    const ReviewedMove* played = ply > 0 ? &review.moves[ply - 1] : nullptr;
    const bool fault = played != nullptr && (played->verdict == Judgement::blunder ||
                                             played->verdict == Judgement::inaccuracy ||
                                             played->estimated_verdict > EstimatedVerdict::good);
    const std::string style = !value              ? "unsolved"
                              : played != nullptr ? verdict_style(*played)
                                                  : "best";
    steps +=
        fmt::format(R"(<g data-step="{}" class="{}"><rect x="{:.1f}" width="{:.1f}" height="{}"/>)",
                    ply, style, left, stride, height);
    const std::string here = value ? fmt::format("{:.1f} {:.1f}", x, y) : "";
    if (value && !last.empty())
      (is_proven && points[ply - 1].is_proven ? proven_line : estimated_line) +=
          'M' + last + 'L' + here;
    if (value && (is_proven || fault))
      steps += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}"/>)", x, y, fault ? 4 : 2);
    last = here;
    steps += "</g>";
  }
  const auto& [first, second] = review.last.info().players;
  return fmt::format(
      R"(<svg id="plot" viewBox="0 0 {0} {1}" role="img" aria-label="The value after each ply">)"
      R"(<path class="axis" d="M0 {2}H{0}"/><path class="value" d="{3}"/>)"
      R"(<path class="value estimated" d="{8}"/>{4})"
      R"(<text x="6" y="16">{5} wins</text><text x="6" y="{6}">{7} wins</text></svg>)",
      width, height, middle, proven_line, steps, xml_escaped(first), height - 7,
      xml_escaped(second), estimated_line);
}

}  // namespace gamesolve::detail
