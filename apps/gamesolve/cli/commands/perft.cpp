#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/formats/text/json_document.hpp"

namespace gamesolve::cli {
namespace {

Result<void> perft(Invocation& invocation) {
  constexpr int deepest = 1000;
  const Result<long long> depth = invocation.arguments.number("depth", 0, 0, deepest);
  if (!depth) return depth.error();
  const std::optional<Input> input = load_only_input(invocation);
  if (!input) return {};
  const Result<Record> record = two_player_record(*input);
  if (!record) return record.error();
  const auto count =
      record->position.perft(static_cast<int>(*depth), [&] { return invocation.should_stop(); });
  if (!count) return {};
  const std::string& game = input->entry->info().name;
  invocation.print_line(
      invocation.form() == Form::json
          ? detail::json_text({{"game", game}, {"depth", *depth}, {"count", *count}})
          : std::to_string(*count));
  return {};
}

}  // namespace

Command perft_command(const Catalog& catalog) {
  const Flag depth = {
      .name = "depth", .value = "N", .help = "Plies in each sequence", .required = true};
  return {.name = "perft",
          .summary = "Count the move sequences of exactly N plies",
          .operands = {"[FILE]", std::string(file_help), 0, 1},
          .flags = {{depth}, input_flags(catalog, Games::for_two), output_flags({Form::json})},
          .examples = {"perft --game {game} --depth 8"},
          .run = perft};
}

}  // namespace gamesolve::cli
