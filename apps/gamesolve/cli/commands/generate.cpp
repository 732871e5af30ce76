#include <limits>

#include "gamesolve/analysis/generate.hpp"
#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/printing.hpp"
#include "gamesolve/cli/progress.hpp"
#include "gamesolve/cli/search_flags.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/rules.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

Result<Recipe> read_recipe(const Arguments& arguments, const Position& origin) {
  Recipe recipe{.unique = arguments.has("unique")};
  if (arguments.has("plies")) {
    const std::string text = arguments.text("plies");
    const std::size_t dash = text.find('-');
    recipe.least_plies = parse_integer(text.substr(0, dash)).value_or(-1);
    recipe.most_plies = parse_integer(text.substr(dash + 1)).value_or(-1);
    if (recipe.least_plies < 0 || recipe.least_plies > recipe.most_plies ||
        recipe.most_plies > max_plies_left) {
      return usage_error("--plies takes a number or a range such as 20-30, up to " +
                         std::to_string(max_plies_left) + ", not " + in_quotes(text));
    }
  }
  const Result<long long> win_in = arguments.number("win-in", 0, 1, max_plies_left);
  if (!win_in) return win_in.error();
  if (*win_in == 0) return recipe;
  if (origin.scoring() == Scoring::margin) {
    return usage_error(origin.info().name +
                       " is scored by margin, so its wins have no length and " +
                       "--win-in does not apply");
  }
  recipe.win_in = static_cast<int>(*win_in);
  return recipe;
}

Result<void> print_positions(Invocation& invocation, const CatalogEntry& game, Generator& generator,
                             long long count) {
  Ticker ticker;
  long long found = 0;
  invocation.print("");
  while (found < count && !invocation.should_stop() && !generator.is_exhausted()) {
    Result<std::optional<Record>> record = generator.attempt();
    if (!record) return record.error();
    if (*record) {
      std::string solution;
      if (invocation.arguments.has("solution")) {
        const Result<Solution> solved = generator.solve((*record)->position);
        if (!solved) return solved.error();
        if (!solved->exact) invocation.note_inexact();
        solution = "Solution: " + describe((*record)->position, *solved) +
                   (solved->best_line.empty() ? "" : ": ") + joined(solved->best_line, " ");
        (*record)->comments.push_back(solution);
      }
      const SavedGame made{.entry = &game, .record = *std::move(record)};
      if (invocation.form() == Form::json) {
        print_game(invocation, made, Form::json);
      } else {
        invocation.print_line(write_line(made) + (solution.empty() ? "" : "\n# " + solution));
      }
      ++found;
    }
    if (!ticker.due()) continue;
    invocation.flush();
    invocation.show_progress(progress_bar(static_cast<double>(found) / static_cast<double>(count)) +
                             ' ' + with_commas(found) + " found");
  }
  if (found < count && !invocation.should_stop()) {
    invocation.say("Found only " + with_commas(found) + " of " + with_commas(count) +
                   " positions: random play has stopped giving new ones of this kind.");
    invocation.note_inexact();
  }
  return {};
}

Result<void> generate(Invocation& invocation) {
  constexpr long long largest = std::numeric_limits<long long>::max();
  const Result<long long> count = invocation.arguments.number("count", 1, 0, largest);
  if (!count) return count.error();
  const Result<std::uint64_t> seed = read_seed(invocation.arguments, 1);
  if (!seed) return seed.error();
  Result<Search> search = read_search_flags(invocation);
  if (!search) return search.error();
  search->query.progress = nullptr;
  const std::optional<Input> input = load_only_input(invocation);
  if (!input) return {};
  const Result<Record> origin = two_player_record(*input);
  if (!origin) return origin.error();
  const Result<Recipe> recipe = read_recipe(invocation.arguments, origin->position);
  if (!recipe) return recipe.error();
  Generator generator(*origin, *recipe, *seed, search->options, search->query);
  return print_positions(invocation, *input->entry, generator, *count);
}

}  // namespace

Command generate_command(const Catalog& catalog) {
  return {.name = "generate",
          .summary = "Make distinct random positions or puzzles, one a line",
          .operands = {"[FILE]", "The game to play on from; with --game alone, the start.", 0, 1},
          .flags = {{{"count", "N", "How many positions. 1 by default"},
                     {"seed", "N", "The same seed gives the same positions. 1 by default"},
                     {"plies", "A-B", "How many random plies lead to each. 0-200 by default"},
                     {"win-in", "N", "Keep those that the side to move wins in exactly N plies"},
                     {"unique", "", "Keep those with one winning move"},
                     {"solution", "", "Print the solution of each, as a comment"}},
                    resource_flags(),
                    book_flags(),
                    input_flags(catalog, Games::for_two),
                    output_flags({Form::json})},
          .examples = {"generate --game {game} --count 1000 --seed 7 --plies 20-30",
                       "generate --game {game} --count 10 --plies 16-24 --win-in 7 --unique"},
          .run = generate};
}

}  // namespace gamesolve::cli
