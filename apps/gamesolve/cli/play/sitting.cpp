#include "gamesolve/cli/play/sitting.hpp"

#include <algorithm>
#include <filesystem>
#include "gamesolve/cli/shell_word.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/formats/text/files.hpp"

namespace gamesolve::cli {
namespace {

namespace fs = std::filesystem;

std::string unused_path(const std::string& game) {
  std::string path = game + ".game";
  std::error_code problem;
  for (int copy = 2; fs::exists(fs::symlink_status(path, problem)); ++copy) {
    path = game + '-' + std::to_string(copy) + ".game";
  }
  return path;
}

}  // namespace

Sitting::Sitting(const std::string& program, Playable& played, const Input& origin)
    : game(played), program_(program), origin_(origin), comments_(origin.setup().comments) {}

Result<void> Sitting::claim(const std::string& path) const {
  const auto is_path = [&](const std::string& own) { return platform::would_replace(path, own); };
  std::error_code problem;
  if (!fs::is_regular_file(path, problem) || fs::is_empty(path, problem) ||
      std::ranges::any_of(written_, is_path)) {
    return {};
  }
  if (would_replace(path, origin_)) return check_rewrite(path, origin_);
  const std::string word = shell_word(path);
  return usage_error(path + " exists already, so it is not replaced. Name another file, or to " +
                     "resume a game in it: " + program_ + " play " + word + " --save " + word);
}

std::string Sitting::text_for(const std::string& path) const {
  Setup setup = game.setup();
  setup.comments = comments_;
  const GameInfo& info = origin_.entry->info();
  return detail::lowercase(path).ends_with(".json") ? detail::write_json(setup, info) + '\n'
                                                    : detail::write_text(setup, info);
}

Result<std::string> Sitting::save(const std::string& path) {
  if (path.empty()) return save(named_.empty() ? unused_path(origin_.entry->info().name) : named_);
  Result<void> done = claim(path);
  if (done) done = detail::replace_file(path, text_for(path));
  if (!done) return done.error();
  written_.push_back(path);
  named_ = path;
  if (game.over()) return "Saved to " + path + '.';
  return "Saved. To resume: " + program_ + " play " + shell_word(path) + game.resume_flags();
}

Result<void> Sitting::keep_in(const std::string& path) {
  named_ = path;
  std::error_code problem;
  // A device or a pipe cannot be rewritten, so it gets the game once, at the end.
  if (fs::is_other(path, problem)) return {};
  if (const Result<std::string> saved = save(path); !saved) return saved.error();
  kept_path_ = path;
  kept_text_ = text_for(path);
  return {};
}

Result<void> Sitting::keep_up() {
  if (kept_path_.empty()) return {};
  std::string text = text_for(kept_path_);
  if (text == kept_text_) return {};
  kept_text_ = std::move(text);
  return detail::replace_file(kept_path_, kept_text_);
}

void SittingHost::save(std::string_view path) {
  const Result<std::string> saved = sitting_.save(std::string(path));
  if (saved) return say(*saved);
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
