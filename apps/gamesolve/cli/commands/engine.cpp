#include <algorithm>

#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/engine/protocols.hpp"
#include "gamesolve/cli/game_flags.hpp"
#include "gamesolve/cli/search_flags.hpp"
#include "gamesolve/formats/protocols/gomocup.hpp"
#include "gamesolve/formats/protocols/uci.hpp"

namespace gamesolve::cli {
namespace {

using Protocol = void (*)(Client&, const EngineGame&, const EngineOptions&);

constexpr Seconds default_move_time{2};
constexpr Seconds default_overhead{0.05};

Result<EngineOptions> read_options(Invocation& invocation) {
  const Result<Search> search = read_search_flags(invocation);
  if (!search) return search.error();
  EngineOptions options{search->options, search->query};
  options.query.progress = nullptr;
  if (options.solver.memory == 0) options.solver.memory = default_memory();
  // Tournaments run many engines side by side, and expect each to keep to one core.
  options.solver.threads = std::max(options.solver.threads, 1);
  if (!invocation.arguments.has("time")) options.default_time = default_move_time;
  options.overhead =
      Seconds(invocation.arguments.quantity("overhead").value_or(default_overhead.count()));
  return options;
}

Result<void> run_engine(Invocation& invocation, Protocol speak, std::string_view game_name) {
  const Result<EngineOptions> options = read_options(invocation);
  if (!options) return options.error();
  const Result<detail::Given> given = given_game(invocation, std::string(game_name));
  if (!given) return given.error();
  if (given->game == nullptr) return usage_error("give --game; `games` lists the games");
  const CatalogEntry& entry = *given->game;
  if (!entry.game) return usage_error(entry.info().name + " is not a game for two players");
  Result<void> known = check_option_flags(invocation.catalog, entry, given->options);
  if (!known) return known;
  const Result<Position> start = entry.game->start(given->options);
  if (!start) return usage_error(start.error().message);

  Result<detail::LineReader> lines = detail::LineReader::open("-");
  if (!lines) return lines.error();
  Client client(invocation, *std::move(lines));
  speak(client, {invocation.catalog, *entry.game, given->options, *start}, *options);
  return {};
}

Command protocol_command(const std::string& name, std::string summary, Protocol speak,
                         std::string_view game_name) {
  const Flags limits = {
      search_flag("time", "TIME",
                  "Limit for each move: 500ms, 1.5s, 10m. By default the client's, or else 2s"),
      search_flag("overhead", "TIME",
                  "Kept back from each move for the client and a busy machine. 50ms by default"),
      search_flag("threads", "N", "One by default")};
  return {.name = name,
          .summary = std::move(summary),
          .flags = {limits, resource_flags(), book_flags()},
          .examples = {"engine " + name + " --threads 2"},
          .run = [=](Invocation& invocation) { return run_engine(invocation, speak, game_name); }};
}

}  // namespace

Command engine_command(const Catalog& catalog) {
  std::vector<Command> protocols;
  if (catalog.find(uci::game_name)) {
    protocols.push_back(
        protocol_command("uci", "Speak the Universal Chess Interface", speak_uci, uci::game_name));
  }
  if (catalog.find(gomocup::game_name)) {
    protocols.push_back(protocol_command("gomocup", "Speak the protocol of Piskvork and Gomocup",
                                         speak_gomocup, gomocup::game_name));
  }
  Command& gtp = protocols.emplace_back(
      protocol_command("gtp", "Speak the Go Text Protocol, for any game", speak_gtp, ""));
  gtp.flags.push_back({{.name = "game", .value = "GAME", .help = "The game to play"}});
  gtp.flags.push_back(game_flags(catalog, Games::for_two));
  gtp.examples = {"engine gtp --game {game} --time 1s"};
  return {.name = "engine",
          .summary = "Play for a board program, on standard input and output",
          .examples = gtp.examples,
          .subcommands = std::move(protocols)};
}

}  // namespace gamesolve::cli
