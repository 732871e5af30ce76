#include "gamesolve/formats/pages/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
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

}  // namespace

std::string plot_review(const Review& review) {
  std::vector<std::optional<double>> values;
  values.reserve(review.moves.size() + 1);
  for (const ReviewedMove& played : review.moves) {
    values.push_back(advantage(played.position, played.before));
  }
  values.push_back(advantage(review.last, review.last_value));
  double most = 1;
  for (const auto& value : values) most = std::max(most, std::abs(value.value_or(0)));

  const double stride = width / static_cast<double>(values.size());
  std::string line;
  std::string steps;
  for (std::size_t ply = 0; ply < values.size(); ++ply) {
    const double left = stride * static_cast<double>(ply);
    const double x = left + stride / 2;
    // Even the least win stands clear of a tie.
    const double share = values[ply].value_or(0) / most;
    const double y = middle - reach * (share == 0 ? 0 : share * 0.85 + (share > 0 ? 0.15 : -0.15));
    const Judgement verdict = ply > 0 ? review.moves[ply - 1].verdict : Judgement::best;
    const bool fault = verdict == Judgement::blunder || verdict == Judgement::inaccuracy;
    steps +=
        fmt::format(R"(<g data-step="{}" class="{}"><rect x="{:.1f}" width="{:.1f}" height="{}"/>)",
                    ply, values[ply] ? verdict_name(verdict) : "unsolved", left, stride, height);
    if (values[ply]) {
      line += fmt::format("{}{:.1f} {:.1f}", ply > 0 && values[ply - 1] ? 'L' : 'M', x, y);
      steps += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}"/>)", x, y, fault ? 4 : 2);
    }
    steps += "</g>";
  }
  const auto& [first, second] = review.last.info().players;
  return fmt::format(
      R"(<svg id="plot" viewBox="0 0 {0} {1}" role="img" aria-label="The value after each ply">)"
      R"(<path class="axis" d="M0 {2}H{0}"/><path class="value" d="{3}"/>{4})"
      R"(<text x="6" y="16">{5} wins</text><text x="6" y="{6}">{7} wins</text></svg>)",
      width, height, middle, line, steps, xml_escaped(first), height - 7, xml_escaped(second));
}

}  // namespace gamesolve::detail
