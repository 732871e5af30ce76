#include <random>

#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/play/duel.hpp"
#include "gamesolve/cli/play/sitting.hpp"
#include "gamesolve/cli/solo/extras.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/escape.hpp"

namespace gamesolve::cli {
namespace {

using detail::in_quotes;
using detail::same_letters;
using Started = Result<std::unique_ptr<Playable>>;

/// Without a limit, the solver's first move in most games would never come.
constexpr std::chrono::seconds default_time{2};

Result<std::array<bool, 2>> read_side(const Arguments& arguments, const Position& position) {
  const auto& names = position.info().players;
  const std::string side = arguments.text("side", position.info().player_name(position.turn()));
  const bool both = same_letters(side, "both");
  const std::array human = {both || same_letters(side, names[0]) || same_letters(side, "first"),
                            both || same_letters(side, names[1]) || same_letters(side, "second")};
  if (human[0] || human[1] || same_letters(side, "none")) return human;
  return usage_error("--side takes " + names[0] + ", " + names[1] +
                     ", first, second, both or none, not " + in_quotes(side));
}

Started start_duel(const Record& record, const Arguments& arguments, std::uint64_t seed,
                   const Search& search) {
  const auto human = read_side(arguments, record.position);
  if (!human) return human.error();
  const auto strength = play::parse_strength(arguments.text("strength", "perfect"));
  if (!strength) {
    return usage_error("--strength takes random, easy, medium, hard, perfect or 1 to 5, not " +
                       in_quotes(arguments.text("strength")));
  }
  return playable_duel(record, {*human, *strength, seed}, search);
}

Started start_solo(const Invocation& invocation, const Input& input, std::uint64_t seed,
                   const Search& search) {
  const std::string& name = input.entry->info().name;
  for (const std::string flag : {"side", "strength"}) {
    if (invocation.arguments.has(flag))
      return usage_error("--" + flag + " is for games of two players");
  }
  Setup setup = input.setup();
  if (input.path.empty() && !invocation.arguments.has("position")) {
    // Loading dealt the default board, but each new game wants its own.
    const Result<detail::Given> given = given_game(invocation, name);
    if (!given) return given.error();
    setup = {.game = name, .options = given->options};
  }
  for (const SoloExtras& extras : solo_extras()) {
    if (extras.game == name && extras.screen != nullptr) return extras.screen(setup, seed, search);
  }
  return usage_error(name + " cannot be played here; `apply` adds moves to its game file");
}

Result<void> run_play(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  Result<Search> search = read_search_flags(invocation);
  if (!search) return search.error();
  if (!invocation.arguments.has("time")) search->query.time = default_time;
  const Result<std::uint64_t> seed = read_seed(arguments, std::random_device()());
  if (!seed) return seed.error();
  if (arguments.operands == std::vector<std::string>{"-"}) {
    return usage_error("play reads moves from standard input, so the game must be in a file");
  }
  const std::optional<Input> input = load_game_or_file(invocation);
  if (!input) return {};
  const Started game = input->record ? start_duel(*input->record, arguments, *seed, *search)
                                     : start_solo(invocation, *input, *seed, *search);
  if (!game) return game.error();

  Sitting sitting(invocation.program.name, **game, *input);
  if (arguments.has("save")) {
    if (arguments.text("save").empty()) return usage_error("--save needs the name of a file");
    if (Result<void> kept = sitting.keep_in(arguments.text("save")); !kept) return kept;
  }
  auto window = arguments.has("plain") ? nullptr : terminal::Terminal::open(invocation.colour());
  Result<void> outcome = window ? play_full_screen(sitting, invocation, std::move(window))
                                : play_in_lines(sitting, invocation);
  if (arguments.has("save")) {
    const Result<std::string> saved = sitting.save(arguments.text("save"));
    if (!saved) return saved.error();
    invocation.print(detail::printable(*saved) + '\n');
  }
  return outcome;
}

}  // namespace

Command play_command(const Catalog& catalog) {
  const Flags own = {
      {.name = "side",
       .value = "SIDE",
       .help = "The side you play, by name or as first, second, both or none. By default the side "
               "to move",
       .suggestions = {"first", "second", "both", "none"}},
      {.name = "strength",
       .value = "LEVEL",
       .help = "random, easy, medium, hard or perfect, or 1 to 5. perfect by default",
       .suggestions = {play::strength_names.begin(), play::strength_names.end()}},
      {"seed", "N", "Make the deal, or the solver's chance moves, the same every time"},
      {"save", "FILE",
       "Save the game there after every move: a new file, or the one that is resumed"},
      {"plain", "", "Use plain lines, even at a terminal"},
  };
  return {.name = "play",
          .summary = "Play in the terminal",
          .operands = {"GAME|FILE", "A game to start, or a saved game to resume.", 0, 1},
          .flags = {own,
                    {search_flag("time", "TIME",
                                 "Limit for each move and hint: 500ms, 1.5s, 10m. 2s by default")},
                    resource_flags(),
                    book_flags(),
                    input_flags(catalog)},
          .examples = {"play {game} --side second --strength easy --time 1s",
                       "play saved.game --side both"},
          .run = run_play};
}

}  // namespace gamesolve::cli
