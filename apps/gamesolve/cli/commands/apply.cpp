#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/printing.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

/// That of `--to`, or else the record's own if `-o` names its file or another of its kind.
std::string form_to_write(const Invocation& invocation, const Input& input) {
  if (invocation.form() == Form::json) return "json";
  const std::string output = invocation.arguments.text("output");
  const bool is_own = input.format != nullptr && input.format->write &&
                      (would_replace(output, input) || output.ends_with('.' + input.format->name));
  return invocation.arguments.text("to", is_own ? input.format->name : "text");
}

Result<void> apply(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  std::vector<std::string> words = arguments.operands;
  std::optional<std::string> path;
  if (words.size() > 1 && words[0] == "--" && !arguments.has("game")) words.erase(words.begin());
  if (!words.empty() && !arguments.has("position") &&
      (!arguments.has("game") || names_a_file(words[0]))) {
    path = words[0];
    words.erase(words.begin());
  }
  if (words.empty()) return usage_error("apply needs a FILE or --game, and at least one MOVE");
  const std::optional<Input> input = load_input(invocation, path);
  if (!input) return {};
  const std::string form = form_to_write(invocation, *input);
  if (arguments.text("to", form) != form)
    return usage_error("--json does not go with --to " + arguments.text("to"));
  if (auto safe = check_rewrite(arguments.text("output"), *input, true); !safe) return safe;

  Setup setup = input->setup();
  for (std::string& word : words) word = decode_text(word);
  const std::string line = joined(words, " ");
  Place place{1, 1};
  Result<void> added;
  for (const std::string& word : words) {
    // One word is one move: `12` must not become 1 and 2.
    if (word.find_first_of(" ,") == std::string::npos) {
      setup.moves.push_back({word, place});
    } else if (added) {
      added = add_moves(*input->entry, {word, place}, setup);
    }
    place = place_after(word + ' ', place);
  }
  Result<SavedGame> game = added ? open_setup(*input->entry, setup) : added.error();
  // A record may play on where the draw rules end the game, but no new move may.
  if (game && game->record && game->record->position.has_draw_rules()) {
    Result<Position> position = input->record->position;
    const std::vector<std::string>& moves = game->record->moves;
    for (auto ply = input->record->moves.size(); ply < moves.size(); ++ply) {
      position = position->after(moves[ply]);
      if (position) continue;
      game = Error{position.error().message, setup.moves[ply].place};
      break;
    }
  }
  if (game) {
    game->annotations = input->annotations;
    return print_game_as(invocation, form, *game, *input);
  }
  invocation.report(game.error(), {"<moves>", line});
  return {};
}

}  // namespace

Command apply_command(const Catalog& catalog) {
  return {.name = "apply",
          .summary = "Print the game file after some moves",
          .operands = {"[FILE] MOVE...", std::string(file_help), 1, Operands::many, true},
          .flags = {{to_flag(catalog)}, input_flags(catalog), output_flags({Form::json})},
          .examples = {"apply opening.game {move} -o opening.game", "apply --game {game} {move}"},
          .run = apply,
          .rewrites_input = true};
}

}  // namespace gamesolve::cli
