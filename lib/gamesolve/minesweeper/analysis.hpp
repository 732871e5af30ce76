#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/minesweeper/view.hpp"

namespace gamesolve::minesweeper {

struct AnalysisOptions {
  bool trust_flags = false;  ///< takes every flag for a mine
  /// With no more layouts than this (at most 65,535), the move that wins most often is searched
  /// for. Past 1,000 layouts, a search that would take more than a few seconds is given up.
  int search_layouts = 65'535;
  std::size_t memory = std::size_t{256} << 20;
  std::optional<std::chrono::duration<double>> time;
  const std::atomic<bool>* stop = nullptr;
};

struct Analysis {
  /// The chance of a mine in each covered cell. It is 0 or 1 only where that is certain.
  Grid<std::optional<double>> probabilities;
  std::string layouts;            ///< how many ways the mines can lie, in decimal
  std::vector<Cell> safe;         ///< in reading order
  std::optional<Cell> best_move;  ///< nothing once only mines are covered
  /// The chance of winning with best play, where a search has proven it.
  std::optional<double> win_probability;
  /// False if a limit cut that search short. If it came even sooner, `probabilities` is empty.
  bool exact = true;
};

/// Fails if no layout fits the numbers. The message names a cell, and the place is that cell's row
/// and column, unless it is only the total of mines that does not fit.
Result<Analysis> analyse(const View& view, const AnalysisOptions& options = {});

/// Fails as analyse() does, with less work. A board too tangled to count within the limits passes.
Result<void> check(const View& view, const AnalysisOptions& options = {});

/// True for each mine of one layout that fits the numbers. Each is as likely as any other.
Result<Grid<bool>> lay_mines(const View& view, std::uint64_t seed);

}  // namespace gamesolve::minesweeper
