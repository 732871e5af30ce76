#include "gamesolve/cli/progress.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "gamesolve/core/rules.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/platform/files.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::cli {

using platform::File;

ProgressLine::ProgressLine()
    : visible_(File::standard_error().is_terminal() && platform::environment("TERM") != "dumb") {}

void ProgressLine::show(std::string_view line) {
  if (!visible_) return;
  const std::string text = detail::printable(line.substr(0, platform::terminal_size().columns - 1));
  static_cast<void>(File::standard_error().write('\r' + text + "\033[K"));
  shown_ = true;
}

void ProgressLine::clear() {
  if (shown_.exchange(false)) static_cast<void>(File::standard_error().write("\r\033[K"));
}

bool Ticker::due() {
  const Clock::time_point now = Clock::now();
  if (now < next_) return false;
  next_ = now + std::chrono::milliseconds(200);
  return true;
}

std::string progress_bar(double fraction) {
  constexpr int width = 20;
  const int percent = static_cast<int>(std::clamp(fraction, 0.0, 1.0) * 100);
  const int done = percent * width / 100;
  return '[' + std::string(done, '#') + std::string(width - done, '-') + "] " +
         std::to_string(percent) + '%';
}

std::string progress_line(const Progress& progress) {
  const std::string likely =
      progress.estimate ? "Likely " + progress.estimate->move + ", unproven. " : "";
  if (!progress.task.empty()) {
    return likely + fmt::format("{} {} {:.0f} s", progress.task, progress_bar(progress.fraction),
                                progress.seconds);
  }
  const auto millions = static_cast<double>(progress.nodes) / 1e6;
  std::string line = fmt::format("{:.0f} s, {:.1f} M nodes, {:.1f} M nodes/s", progress.seconds,
                                 millions, millions / progress.seconds);
  const auto [lower, upper] = progress.bounds;
  if (upper - lower < max_score) line += fmt::format(", score from {} to {}", lower, upper);
  return likely + line;
}

}  // namespace gamesolve::cli
