#include <algorithm>

#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/evidence.hpp"
#include "gamesolve/formats/reports/review_report.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

std::string report(const Invocation& invocation, const Input& input, const Review& review) {
  if (invocation.form() == Form::json) return review_json(review);
  if (invocation.form() == Form::csv) return review_csv(review);
  if (invocation.form() == Form::html) return review_page(provenance_of(input), review);
  return review_text(review, invocation.colour());
}

Result<void> review_input(Invocation& invocation, const Search& search, const Input& input) {
  const Result<Record> record = two_player_record(input);
  if (!record) return record.error();
  if (record->moves.empty()) {
    return Error{"there are no moves to review: give a record, or a game file with `moves:`"};
  }
  const bool is_timed = invocation.arguments.has("time");
  Query query = search.query;
  if (!is_timed) query.time = usual_review_time;
  Solver solver(search.options);
  const Result<Review> review =
      review_game(solver, *record, query, is_timed ? Seconds() : spare_review_time);
  if (!review) return review.error();
  const bool exact = std::ranges::all_of(review->moves, [](const ReviewedMove& played) {
    return played.before.exact && played.after.exact;
  });
  if (!exact) invocation.note_inexact();
  invocation.print(report(invocation, input, *review));
  return {};
}

Result<void> review(Invocation& invocation) {
  const Result<Search> search = read_search_flags(invocation);
  if (!search) return search.error();
  for_each_input(invocation,
                 [&](const Input& input) { return review_input(invocation, *search, input); });
  return {};
}

}  // namespace

Command review_command(const Catalog& catalog) {
  return {.name = "review",
          .summary = "Judge each move of a game, and find where it was won and lost",
          .operands = {"[FILE]", std::string(file_help), 0, 1},
          .flags = {{search_flag("weak", "", "Look only for blunders, which is faster"),
                     search_flag("time", "TIME",
                                 "Limit for each position, or none. By default a 40-move game "
                                 "takes about a minute")},
                    resource_flags(),
                    book_flags(),
                    input_flags(catalog, Games::for_two),
                    output_flags({Form::json, Form::csv, Form::html})},
          .examples = {"review played.game", "review played.game --time 1s --html -o review.html"},
          .run = review};
}

}  // namespace gamesolve::cli
