#include <fmt/format.h>

#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/search_flags.hpp"
#include "gamesolve/formats/table_cache.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/json_document.hpp"
#include "gamesolve/formats/text/text.hpp"
#include "gamesolve/search/training.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

constexpr Seconds usual_training{60};

std::string training_json(const Position& root, const Training& training, const std::string& file) {
  const auto count = [](std::optional<std::uint64_t> positions) {
    return positions ? Json(*positions) : Json();
  };
  return json_text({{"game", root.info().name},
                    {"variant", root.variant()},
                    {"order_positions", count(training.order_positions)},
                    {"evaluation_positions", count(training.evaluation_positions)},
                    {"gives_estimates", training.gives_estimates},
                    {"resumed", training.resumed},
                    {"seconds", training.seconds},
                    {"file", file}});
}

std::string training_text(const Position& root, const Training& training, const std::string& file) {
  const auto learned = [](std::optional<std::uint64_t> positions) {
    return positions ? "learned from " + with_commas(*positions) + " positions" : "the game's own";
  };
  const bool is_raw = training.evaluation_positions && !training.gives_estimates;
  return fmt::format(
      "{}: trained for {:.1f} s{}.\nOrder of moves: {}\nEvaluation: {}{}\nKept in {}",
      root.variant(), training.seconds, training.resumed ? " more" : "",
      learned(training.order_positions), learned(training.evaluation_positions),
      is_raw ? ", too few to be used yet" : "", printable(file));
}

Result<void> run_train(Invocation& invocation) {
  Result<Search> search = read_search_flags(invocation);
  if (!search) return search.error();
  const std::optional<std::string> folder = platform::cache_directory();
  if (!folder)
    return Error{"there is no place for a guide: set XDG_CACHE_HOME or HOME", {}, Fault::system};
  const std::optional<Input> input = load_only_input(invocation);
  if (!input) return {};
  const Result<Record> record = two_player_record(*input);
  if (!record) return record.error();

  search->options.tables = table_store_in(*folder);
  search->query.time = search->query.time.value_or(usual_training);
  const Result<Training> training = train(record->position, search->options, search->query);
  invocation.clear_progress();
  if (!training) return training.error();
  const auto report = invocation.form() == Form::json ? training_json : training_text;
  invocation.print_line(report(record->position, *training, stored_path(*folder, training->name)));
  return {};
}

}  // namespace

Command train_command(const Catalog& catalog) {
  const Flags limits = {
      search_flag("time", "TIME", "How long: 500ms, 1.5s, 10m, 2h. A minute by default"),
      search_flag("threads", "N", "It uses up to two, and by default both"),
      search_flag("no-book", "", "Start afresh, and replace the guide that is kept")};
  return {.name = "train",
          .summary = "Learn a guide for a game without hints, and keep it for later runs",
          .operands = {"[FILE]", "The game to play on from; with --game alone, the start.", 0, 1},
          .flags = {limits, input_flags(catalog, Games::for_two), output_flags({Form::json})},
          .examples = {"train --game hex --size 7x7", "train middle.game --time 10m"},
          .run = run_train};
}

}  // namespace gamesolve::cli
