#pragma once

#include <chrono>
#include <string>

#include <atomic>
#include <string_view>
#include "gamesolve/search/solver.hpp"

namespace gamesolve::cli {

/// A line on standard error that the next one replaces. It shows only on a terminal.
class ProgressLine {
 public:
  ProgressLine();

  bool is_visible() const { return visible_; }
  void show(std::string_view line);
  /// Any thread may call this.
  void clear();

 private:
  bool visible_;
  std::atomic<bool> shown_ = false;
};

/// Says when a progress line is due: never in a short run, and then a few times a second.
class Ticker {
 public:
  bool due();

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point next_ = Clock::now() + std::chrono::milliseconds(500);
};

/// `[#####---------------] 25%`
std::string progress_bar(double fraction);

/// A search's time, speed and bounds, or how far a table is built.
std::string progress_line(const Progress& progress);

}  // namespace gamesolve::cli
