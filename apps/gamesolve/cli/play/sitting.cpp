#include "gamesolve/cli/play/sitting.hpp"

#include "gamesolve/cli/shell_word.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/formats/text/files.hpp"

namespace gamesolve::cli {
namespace {

std::string unused_path(const std::string& game) {
  std::string path = game + ".game";
  for (int copy = 2; platform::File::open(path); ++copy) {
    path = game + '-' + std::to_string(copy) + ".game";
  }
  return path;
}

}  // namespace

Result<std::string> Sitting::save() {
  if (path.empty()) path = unused_path(info.name);
  Setup setup = game.setup();
  setup.comments = comments;
  const std::string text = detail::lowercase(path).ends_with(".json")
                               ? detail::write_json(setup, info) + '\n'
                               : detail::write_text(setup, info);
  if (const Result<void> done = detail::replace_file(path, text); !done) return done.error();
  if (game.over()) return "Saved to " + path + '.';
  return "Saved. To resume: " + program + " play " + shell_word(path) + game.resume_flags();
}

void SittingHost::save(std::string_view path) {
  const std::string earlier = sitting_.path;
  if (!path.empty()) sitting_.path = path;
  const Result<std::string> saved = sitting_.save();
  if (saved) return say(*saved);
  sitting_.path = earlier;
  explain(saved.error());
}

void SittingHost::explain(const Result<void>& outcome) {
  if (outcome) return;
  if (outcome.error().fault == Fault::system) note_failure(Fault::system);
  say(outcome.error().message);
}

void SittingHost::enter(std::string_view line) {
  line = detail::trim(line);
  const std::string first = detail::lowercase(line.substr(0, line.find_first_of(" \t")));
  if (line.empty() || line.starts_with('#')) return;
  if (first == "save") return save(detail::trim(line.substr(first.size())));
  if (first == "quit" || first == "exit") return leave();
  if (first == "help") return say(game().commands() + ", save [FILE] or quit.");
  if (first == "board") return show_board();
  explain(game().obey(line, *this));
}

std::string board_text(terminal::BoardLook look, bool colour, std::optional<Size> room) {
  Size size = terminal::BoardView::extent(look);
  if (room && size.columns > room->columns) {
    size = {room->columns, std::min(size.rows, std::max(room->rows - 3, 1))};
  } else {
    look.cursor.reset();
  }
  terminal::Canvas canvas(size);
  terminal::BoardView().draw(canvas, Row{0}, size.rows, look);
  return canvas.text(colour);
}

}  // namespace gamesolve::cli
