#include <algorithm>
#include <utility>

#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/evidence.hpp"
#include "gamesolve/cli/printing.hpp"
#include "gamesolve/formats/reports/annotated_review.hpp"
#include "gamesolve/formats/reports/review_report.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

std::string report(const Invocation& invocation, const Input& input, const Review& review) {
  if (invocation.form() == Form::json) return review_json(review);
  if (invocation.form() == Form::csv) return review_csv(review);
  if (invocation.form() == Form::html) return review_page(provenance_of(input), review);
  return review_text(review, invocation.colour());
}

/// Prints a report so that it tells which record it is for.
void print_report(Invocation& invocation, const Input& input, std::string_view text,
                  bool is_first) {
  if (invocation.form() == Form::json) {
    while (!text.empty()) invocation.print_line(input.with_record(take_line(text)));
  } else if (invocation.form() == Form::csv && input.in_collection) {
    const std::string header = "record," + std::string(take_line(text));
    if (is_first) invocation.print_line(header);
    while (!text.empty())
      invocation.print_line(std::to_string(input.number) + ',' + std::string(take_line(text)));
  } else {
    if (input.is_one_of_many) invocation.print_line((is_first ? "" : "\n") + input.heading() + ':');
    invocation.print(text);
  }
}

/// In the game's own notation if it came in one that has notes.
Result<void> print_annotated(Invocation& invocation, const Input& input, const Review& review) {
  SavedGame game = input;
  annotate(game.annotations, review);
  const RecordFormat* format = input.format;
  const bool has_notes = format != nullptr && format->write && format->writes_notes;
  const std::string form = invocation.form() == Form::json ? "json"
                           : has_notes                     ? format->name
                                                           : "text";
  return print_game_as(invocation, form, game, input);
}

Result<void> review_input(Invocation& invocation, const Search& search, const Input& input,
                          bool& is_first) {
  if (Result<void> one = refuse_for_many(invocation.arguments, input, {"html"}); !one) return one;
  const Result<Record> record = two_player_record(input);
  if (!record) return record.error();
  if (record->moves.empty()) {
    return Error{"there are no moves to review: give a record, or a game file with `moves:`"};
  }
  const bool is_timed = invocation.arguments.has("time");
  Query query = search.query;
  if (!is_timed) query.time = usual_review_time;
  Solver solver(search.options);
  Result<Review> review =
      review_game(solver, *record, query, is_timed ? Seconds() : spare_review_time);
  if (!review) return review.error();
  const bool exact = std::ranges::all_of(review->moves, [](const ReviewedMove& played) {
    return played.before.exact && played.after.exact;
  });
  if (!exact) invocation.note_inexact();
  if (invocation.arguments.has("annotate")) return print_annotated(invocation, input, *review);
  name_players(*review, input.annotations);
  print_report(invocation, input, report(invocation, input, *review),
               std::exchange(is_first, false));
  return {};
}

Result<void> review(Invocation& invocation) {
  const Result<Search> search = read_search_flags(invocation);
  if (!search) return search.error();
  if (invocation.arguments.has("annotate") && invocation.form() != Form::text &&
      invocation.form() != Form::json) {
    return usage_error("--annotate writes the game itself, so it goes with text or --json");
  }
  bool is_first = true;
  for_each_input(invocation, [&](const Input& input) {
    return review_input(invocation, *search, input, is_first);
  });
  return {};
}

}  // namespace

Command review_command(const Catalog& catalog) {
  return {.name = "review",
          .summary = "Judge each move of a game, and find where it was won and lost",
          .operands = {"[FILE]", std::string(file_help), 0, 1},
          .flags = {{{"annotate", "", "Write the game back, with verdicts and better lines"},
                     search_flag("weak", "", "Look only for blunders, which is faster"),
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
