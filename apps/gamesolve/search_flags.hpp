#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "gamesolve/cli/invocation.hpp"
#include "gamesolve/search/solver.hpp"

namespace gamesolve::cli {

/// `--time`, `--memory`, `--threads`, `--no-book` and `--book`.
Flags resource_flags();
/// `--all`, `--weak`, `--mate` and the switches of the games for one player.
Flags question_flags(const Catalog& catalog);

/// What those flags ask for. The query stops on Ctrl-C and draws the progress line.
struct Search {
  SolverOptions options;
  Query query;
  std::optional<int> mate;

  /// The position with the turn counter that `--mate` stands for.
  Result<Position> posed(const Position& position) const;
};

Result<Search> read_search_flags(Invocation& invocation);
SoloQuery solo_query(const Invocation& invocation, const Search& search, const SoloGame& game);

/// `1.5s`, `20ms`, `2m`, `1h`; seconds if there is no unit.
std::optional<std::chrono::duration<double>> parse_duration(std::string_view text);
/// `64M`, `512K`, `2G`; bytes if there is no unit.
std::optional<std::size_t> parse_bytes(std::string_view text);

/// `[#####---------------] 25%`
std::string progress_bar(double fraction);

}  // namespace gamesolve::cli
