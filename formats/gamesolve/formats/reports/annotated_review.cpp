#include "gamesolve/formats/reports/annotated_review.hpp"

#include "gamesolve/formats/reports/estimates.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/reports/review_report.hpp"

namespace gamesolve::detail {
namespace {

/// PGN's numbers for ??, ?! and ?, which may follow a comment. Empty for a move with no fault.
std::string glyph_of(const ReviewedMove& played) {
  const auto estimated = played.estimated_verdict;
  if (played.verdict == Judgement::blunder || estimated == EstimatedVerdict::blunder) return "$4";
  if (played.verdict == Judgement::inaccuracy || estimated == EstimatedVerdict::inaccuracy)
    return "$6";
  return estimated == EstimatedVerdict::mistake ? "$2" : "";
}

std::string value_text(const Position& position, const Valuation& value) {
  return value.outcome || !value.estimate ? describe(position, value)
                                          : describe(position, *value.estimate);
}

}  // namespace

void name_players(Review& review, const Annotations& annotations) {
  // Black begins in every game here but chess.
  const bool white_begins = review.last.info().players[0] == "white";
  for (const bool is_white : {true, false}) {
    const Token* name = annotations.tag(is_white ? "White" : "Black");
    if (name != nullptr && name->text != "?")
      review.players[int{is_white != white_begins}] = name->text;
  }
}

void annotate(Annotations& annotations, const Review& review) {
  int ply = 0;
  for (const ReviewedMove& played : review.moves) {
    ++ply;
    const std::string glyph = glyph_of(played);
    if (glyph.empty()) continue;
    const std::string verdict =
        played.estimated_verdict
            ? "Estimated " + std::string(verdict_name(*played.estimated_verdict))
            : "Proven " + std::string(verdict_name(played.verdict));
    annotations.add_glyph(ply, glyph);
    annotations.add_comment(ply, verdict + ": " + value_text(played.position, played.after));
    const std::string better = value_text(played.position, played.before);
    if (played.best_move) {
      annotations.add_variation(ply, {*played.best_move}, better);
    } else if (played.before.estimate) {
      annotations.add_variation(ply, played.before.estimate->line, better);
    }
  }
}

}  // namespace gamesolve::detail
