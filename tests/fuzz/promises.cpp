#include "fuzz/promises.hpp"

#include <stdexcept>

#include "gamesolve/formats/gamesolve.hpp"
#include "gamesolve/formats/text/diagnostics.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::fuzz {
namespace {

using namespace detail;

SavedGame read_back(const Result<SavedGame>& game, std::string_view written) {
  if (!game) require(false, "what was written is refused: " + game.error().message, written);
  return *game;
}

void check_line(const SavedGame& game, Options options) {
  const std::string line = write_line(game);
  check_printable(line);
  // A line holds the position, so it needs only the options that are rules.
  std::erase_if(options, [](const auto& option) {
    const std::string& name = option.first;
    return name != "size" && name != "k" && name != "mines" && name != "rules" && name != "rule" &&
           name != "capture" && name != "pits" && name != "stones";
  });
  const SavedGame again = read_back(read_position_line(*game.entry, {line}, options), line);
  require(game.solo ? again.solo->line() == line
                    : again.record->position.key() == game.record->position.key(),
          "a line reads back as another position", line);
}

}  // namespace

void require(bool holds, std::string_view promise, std::string_view evidence) {
  if (holds) return;
  throw std::logic_error(printable(promise) + '\n' + printable(evidence.substr(0, 2000)));
}

void check_printable(std::string_view output) {
  for (std::string_view rest = output; !rest.empty();) {
    const char32_t c = take_character(rest);
    require(c == '\n' || c == '\t' || !is_control(c), "a control character is shown", output);
  }
}

void check_json_lines(std::string_view output) {
  check_printable(output);
  for (std::string_view rest = output; !rest.empty();) {
    require(static_cast<bool>(read_json(take_line(rest))), "this output is not JSON", output);
  }
}

bool check_error(const Error& error, std::string_view input) {
  const std::string shown = render_error(error, {"input", input});
  check_printable(shown);
  require(!error.message.empty() && error.fault == Fault::input, "the input is not blamed", shown);
  const auto [line, column] = error.place;
  require(line >= 0 && line <= place_after(input).line, "there is no such line", shown);
  for (int above = 1; above < line; ++above) take_line(input);
  const int width = line == 0 ? -1 : character_count(take_line(input));
  require(column >= 0 && column <= width + 1, "there is no such column", shown);
  return false;
}

void check_game(const SavedGame& game) {
  const GameInfo& info = game.entry->info();
  const Setup setup = game.setup();
  const std::string text = write_text(setup, info);
  const std::string json = write_json(setup, info);
  check_printable(text);
  check_json_lines(json);
  for (const std::string& written : {text, json}) {
    const SavedGame again = read_back(read_saved_game(standard_catalog(), written), written);
    const std::string rewritten = write_text(again.setup(), info);
    require(rewritten == text, "a game reads back as another", written + " and " + rewritten);
    require(game.solo ? again.solo->line() == game.solo->line()
                      : again.record->position == game.record->position,
            "a game reads back as another position", written);
  }
  check_line(game, setup.options);
  if (game.record) return check_printable(draw(game.record->position));
  check_printable(game.solo->show(ReportForm::text) + game.solo->status(ReportForm::text));
  check_json_lines(game.solo->status(ReportForm::json));
}

bool check_reading(const Result<SavedGame>& game, std::string_view input) {
  if (!game) return check_error(game.error(), input);
  check_game(*game);
  return true;
}

}  // namespace gamesolve::fuzz
