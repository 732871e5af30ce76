#include "gamesolve/analysis/selftest/selftest.hpp"

#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/search_flags.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/json_document.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

std::vector<std::string> hint_names(const Position& position) {
  const std::vector<std::string_view> hints = position.hints();
  return {hints.begin(), hints.end()};
}

const std::string& side_to_move(const Position& position) {
  return position.info().player_name(position.turn());
}

Json example_json(const Record& example) {
  Json board = Json::array();
  for (const std::vector<Token>& row : example.position.setup().rows) {
    Json& cells = board.emplace_back(Json::array());
    for (const Token& cell : row) cells.push_back(cell.text);
  }
  return {{"moves", example.moves}, {"turn", side_to_move(example.position)}, {"board", board}};
}

std::string report_json(const Position& root, const SelftestReport& report) {
  Json broken;
  if (report.broken) {
    broken = {{"member", report.broken->member}, {"message", report.broken->sentence}};
    for (const Record& example : report.broken->examples)
      broken["examples"].push_back(example_json(example));
  }
  return json_text({{"game", root.info().name},
                    {"variant", root.variant()},
                    {"ok", !report.broken},
                    {"broken", broken},
                    {"positions", report.positions},
                    {"solved", report.solved},
                    {"exhaustive", report.exhaustive},
                    {"stopped", report.stopped},
                    {"hints", hint_names(root)}});
}

std::string broken_text(const BrokenPromise& broken, bool colour) {
  std::string text = "broken promise: " + printable(broken.sentence) + ".\n";
  for (const Record& example : broken.examples) {
    text += example.moves.empty() ? "\nBefore any move"
                                  : "\nAfter " + printable(joined(example.moves, " "));
    text += ", " + side_to_move(example.position) + " to move:\n";
    text += draw_text(example.position.picture(), {}, colour);
  }
  return text;
}

std::string passed_text(const Position& root, const SelftestReport& report) {
  const std::vector<std::string> hints = hint_names(root);
  return std::string("no broken promise in ") + (report.exhaustive ? "all " : "") +
         with_commas(report.positions) + (report.positions == 1 ? " position" : " positions") +
         (report.stopped ? ", when the test was stopped" : "") +
         ".\nThe solver agrees with minimax on " + with_commas(report.solved) +
         " of them.\nHints: " + (hints.empty() ? "none" : joined(hints, ", "));
}

Result<void> run_selftest(Invocation& invocation) {
  SelftestOptions options;
  const Result<long long> moves =
      invocation.arguments.number("moves", options.moves, 1, 1'000'000'000'000);
  if (!moves) return moves.error();
  const Result<std::uint64_t> seed = read_seed(invocation.arguments, options.seed);
  if (!seed) return seed.error();
  const Result<Search> search = read_search_flags(invocation);
  if (!search) return search.error();
  const std::optional<Input> input = load_only_input(invocation);
  if (!input) return {};
  const Result<Record> record = two_player_record(*input);
  if (!record) return record.error();

  const Position& root = record->position;
  options = {root, *moves, *seed, search->query.limits(), search->options};
  const Result<SelftestReport> report = selftest(*input->entry->game, options);
  if (!report) return report.error();
  if (report->broken) invocation.note_fault(Fault::input);
  if (report->stopped) invocation.note_inexact();
  if (invocation.form() == Form::json) {
    invocation.print_line(report_json(root, *report));
  } else {
    invocation.print_line(root.variant() + ": " +
                          (report->broken ? broken_text(*report->broken, invocation.colour())
                                          : passed_text(root, *report)));
  }
  return {};
}

}  // namespace

Command selftest_command(const Catalog& catalog) {
  return {.name = "selftest",
          .summary = "Check a game's rules and hints, and show the first broken promise",
          .operands = {"[FILE]", "The game to play on from; with --game alone, the start.", 0, 1},
          .flags = {{{"moves", "N", "About how many moves to try. 1000000 by default"},
                     {"seed", "N", "The same seed tries the same moves. 1 by default"}},
                    {search_flag("time", "TIME", "Limit for the whole test. None by default")},
                    resource_flags(),
                    input_flags(catalog, Games::for_two),
                    output_flags({Form::json})},
          .examples = {"selftest --game {game}", "selftest --game {game} --seed 2 --json"},
          .run = run_selftest};
}

}  // namespace gamesolve::cli
